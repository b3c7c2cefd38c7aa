"""Makes a match of a command line, and checks that its flags agree with each other."""

import os
from collections import Counter

from heterodox.protocol.options import VARIANT
from heterodox.protocol.process import split_command
from heterodox.variants.errors import quote
from heterodox.variants.registry import DEFAULT, SETTINGS

from .files import check_files
from .flag_reader import CommandLine, Pairs, Values, engine_keys
from .flag_table import MOVE_TIME_MARGIN_MS, OPTION_PREFIX
from .flag_values import NO_CLOCK
from .settings import AgreedDraw, Entrant, Limits, Match, MatchError, OpeningSource, Resignation, Run, Sprt

_PROGRAM = "heterodox"
_FLAG_OF_OPTION = {VARIANT.name.lower(): "variant"} | {setting.keyword: setting.keyword for setting in SETTINGS}
_RIVAL_KEYS = {"tc": "st", "st": "tc"}


def read_flags(words: list[str]) -> Run:
    line = CommandLine(words)
    values = line.values
    if "resume" in values and "pgnout" not in values:
        raise MatchError("-resume needs the -pgnout file of the match")
    run = Run(
        _read_match(line),
        concurrency=values["concurrency"],
        pgn_file=values["pgnout"],
        json_file=values["json"],
        scheduler=values["scheduler"],
        resume="resume" in values,
    )
    check_files(run)
    return run


def _read_match(line: CommandLine) -> Match:
    values = line.values
    spec = values["variant"]
    for setting in SETTINGS:
        if setting.keyword in values and setting not in spec.settings:
            raise MatchError(f"-{setting.keyword} means nothing in {spec.title}")
    entrants = _read_entrants(line)
    if spec is not DEFAULT and any(entrant.protocol == "xboard" for entrant in entrants):
        raise MatchError(f"proto=xboard works only for {DEFAULT.title}")
    if line.uses("sprt") and len(entrants) > 2:
        raise MatchError("-sprt needs exactly two engines")
    return Match(
        variant=spec.name,
        entrants=entrants,
        games_each=values["games"] * values["rounds"],
        settings={setting.keyword: values[setting.keyword] for setting in spec.settings},
        seed=values["srand"],
        openings=_read_openings(line.keys("openings")),
        max_moves=values["maxmoves"] or 0,
        resignation=_read_resignation(line.keys("resign")) if line.uses("resign") else None,
        draw=_read_draw(line.keys("draw")) if line.uses("draw") else None,
        sprt=_read_sprt(line.keys("sprt")) if line.uses("sprt") else None,
        event=values["event"],
    )


def _read_entrants(line: CommandLine) -> tuple[Entrant, ...]:
    engines = line.uses("engine") or [[], []]
    if len(engines) == 1:
        raise MatchError("a match needs two -engine flags, or none for heterodox against itself")
    entrants = [_read_entrant(line.pairs("each") + pairs) for pairs in engines]
    uses = Counter(entrant.name for entrant in entrants)
    return tuple(e._replace(name=f"{e.name}-{n}") if uses[e.name] > 1 else e for n, e in enumerate(entrants, 1))


def _read_entrant(pairs: Pairs) -> Entrant:
    keys = engine_keys(_with_one_time_limit(pairs))
    protocol = keys["proto"]
    command = _split_command(keys["cmd"], keys["dir"] or "") if "cmd" in keys else [""]
    command += [value for key, value in pairs if key == "arg"]
    options = _read_options(pairs)
    name = keys["name"] or os.path.basename(command[0]) or _PROGRAM
    limits = _read_limits(keys)
    if not (limits.clock or limits.move_time or limits.nodes or limits.depth):
        raise MatchError(f"{name} needs a limit: tc, st, nodes or depth, as in -each tc=5+0.05")
    if protocol == "xboard" and limits.nodes and (limits.clock or limits.move_time):
        raise MatchError("proto=xboard can't limit both nodes and time")
    return Entrant(name, tuple(command), limits, keys["dir"], protocol, tuple(options.items()))


def _with_one_time_limit(pairs: Pairs) -> Pairs:
    """An engine's own way of limiting time replaces the other one of -each."""
    kept: dict[str, str] = {}
    for key, value in pairs:
        if key in _RIVAL_KEYS and value != NO_CLOCK:
            kept.pop(_RIVAL_KEYS[key], None)
        kept[key] = value
    return list(kept.items())


def _split_command(text: str, folder: str) -> list[str]:
    try:
        words = split_command(text, folder)
    except ValueError as error:
        raise MatchError(f"cmd {quote(text)} can't be read: {error}") from None
    if not words:
        raise MatchError("cmd is empty")
    return words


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


def _read_openings(keys: Values) -> OpeningSource:
    shuffled = keys["order"] == "random"
    return OpeningSource(keys["file"], keys["format"], shuffled, turns=keys["plies"], first=keys["start"])


def _read_resignation(keys: Values) -> Resignation:
    return Resignation(turns=keys["movecount"], score=keys["score"], two_sided=keys["twosided"])


def _read_draw(keys: Values) -> AgreedDraw:
    return AgreedDraw(after=keys["movenumber"], turns=keys["movecount"], score=keys["score"])


def _read_sprt(keys: Values) -> Sprt:
    sprt = Sprt(keys["elo0"], keys["elo1"], keys["alpha"], keys["beta"])
    if sprt.elo0 >= sprt.elo1:
        raise MatchError("-sprt needs elo0 below elo1")
    return sprt
