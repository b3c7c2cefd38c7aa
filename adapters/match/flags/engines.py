"""Makes the entrants of a match from `-engine` and `-each`."""

import os
from collections import Counter

from heterodox.protocol.client import PATIENCE_SECONDS
from heterodox.protocol.options import VARIANT
from heterodox.protocol.process import split_command, split_words
from heterodox.variants.built_in import SETTINGS
from heterodox.variants.errors import quote

from ..settings import EngineConfig, Entrant, Limits, MatchError, Timeouts
from .command_line import CommandLine, Pairs, Values, engine_keys
from .table import MOVE_TIME_MARGIN_MS, OPTION_PREFIX
from .values import LONGEST_SECONDS, NO_CLOCK

_PROGRAM = "heterodox"
_FLAG_OF_OPTION = {VARIANT.name.lower(): "variant"} | {setting.keyword: setting.keyword for setting in SETTINGS}
_RIVAL_KEYS = {"tc": "st", "st": "tc"}
_SYNONYMS = {"plies": "depth"}
_TIMEOUT_FLAGS = ("startup-ms", "ping-ms", "ucinewgame-ms")


def read_entrants(line: CommandLine) -> tuple[Entrant, ...]:
    engines = line.uses("engine") or [[], []]
    if len(engines) == 1:
        raise MatchError("a match needs two -engine flags, or none for heterodox against itself")
    timeouts = _read_timeouts(line.values)
    entrants = [_read_entrant(line.pairs("each") + pairs, timeouts) for pairs in engines]
    uses = Counter(entrant.name for entrant in entrants)
    return tuple(e._replace(name=f"{e.name}-{n}") if uses[e.name] > 1 else e for n, e in enumerate(entrants, 1))


def _read_timeouts(values: Values) -> Timeouts:
    """A slow engine may do its work at any of the three steps, so one long limit stands for those not given."""
    given = [(values[flag] or 0) / 1000 for flag in _TIMEOUT_FLAGS]
    return Timeouts(*(seconds or max(PATIENCE_SECONDS, *given) for seconds in given))


def _read_entrant(pairs: Pairs, timeouts: Timeouts) -> Entrant:
    keys = engine_keys(_with_one_time_limit(pairs))
    protocol, command = keys["proto"], _read_command(keys, pairs)
    options = _read_options(pairs)
    name = keys["name"] or os.path.basename(command[0]) or _PROGRAM
    limits = _read_limits(keys)
    if not (limits.clock or limits.move_time or limits.nodes or limits.depth):
        raise MatchError(f"{name} needs a limit: tc, st, nodes or depth, as in -each tc=5+0.05")
    if protocol == "xboard" and limits.nodes and (limits.clock or limits.move_time):
        raise MatchError("proto=xboard can't limit both nodes and time")
    return Entrant(
        name,
        tuple(command),
        limits,
        folder=keys["dir"],
        protocol=protocol,
        options=tuple(options.items()),
        config=_read_config(keys, pairs),
        timeouts=Timeouts(*(min(seconds * keys["tscale"], LONGEST_SECONDS) for seconds in timeouts)),
        error_file=keys["stderr"],
    )


def _with_one_time_limit(pairs: Pairs) -> Pairs:
    """An engine's own way of limiting time replaces the other one of -each."""
    kept: dict[str, str] = {}
    for key, value in pairs:
        if key in _RIVAL_KEYS and value not in NO_CLOCK:
            kept.pop(_RIVAL_KEYS[key], None)
        kept[_SYNONYMS.get(key, key)] = value
    return list(kept.items())


def _read_command(keys: Values, pairs: Pairs) -> list[str]:
    name, text = "cmd", keys["cmd"]
    try:
        command = [""] if text is None else split_command(text, keys["dir"] or "")
        if not command:
            raise MatchError("cmd is empty")
        name, text = "args", keys["args"] or ""
        return command + split_words(text) + [value for key, value in pairs if key == "arg"]
    except ValueError as error:
        raise MatchError(f"{name} {quote(text)} can't be read: {error}") from None


def _read_options(pairs: Pairs) -> dict[str, str]:
    options = {key.removeprefix(OPTION_PREFIX): value for key, value in pairs if key.startswith(OPTION_PREFIX)}
    if any("\n" in text or "\r" in text for text in (*options, *options.values())):
        raise MatchError("an option can't hold a line break")
    for name in options:
        if flag := _FLAG_OF_OPTION.get(name.lower()):
            raise MatchError(f"the referee must know the game too, so choose it with -{flag}, not with an option")
    return options


def _read_limits(keys: Values) -> Limits:
    margin = keys["timemargin"]
    if margin is None:
        margin = MOVE_TIME_MARGIN_MS if "st" in keys else 0
    return Limits(
        clock=keys["tc"],
        move_time=keys["st"] or 0,
        nodes=keys["nodes"] or 0,
        depth=keys["depth"] or 0,
        margin=margin / 1000,
        timeout=keys["timeout"],
    )


def _read_config(keys: Values, pairs: Pairs) -> EngineConfig:
    texts = [value.replace(r"\n", "\n") for key, value in pairs if key == "initstr"]
    return EngineConfig(
        first_lines=tuple(line for text in texts for line in text.splitlines()),
        restart=keys["restart"],
        ponders="ponder" in keys,
        scores_for_white="whitepov" in keys,
        book=keys["book"],
        book_depth=keys["bookdepth"],
    )
