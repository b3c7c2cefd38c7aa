"""Reads a match from flags in the style of cutechess-cli, which argparse can't express."""

import math
import os
import re
from collections import Counter
from typing import NamedTuple

from heterodox.protocol.process import split_command
from heterodox.variants import RulesError
from heterodox.variants.errors import quote
from heterodox.variants.registry import DEFAULT, SETTINGS, find_variant

from .settings import AgreedDraw, Entrant, Limits, Match, MatchError, OpeningSource, Resignation, Sprt, TimeControl

_PROGRAM = "heterodox"
_MOVE_TIME_MARGIN = "100"
_TIMEOUT = "30"
_LONGEST_SECONDS = 1e6
_SECONDS = r"[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+"
_TIME_CONTROL = re.compile(rf"(?:([0-9]{{1,9}})/)?(?:([0-9]{{1,9}}):)?({_SECONDS})(?:\+({_SECONDS}))?")
_FLAG = re.compile(r"--?([a-zA-Z]+)(?:=(.*))?", re.S)

_ENGINE_KEYS = ("cmd", "arg", "dir", "name", "proto", "tc", "st", "nodes", "depth", "timemargin", "timeout")
_KEYS = {
    "engine": _ENGINE_KEYS,
    "each": _ENGINE_KEYS,
    "openings": ("file", "format", "order", "plies", "start"),
    "resign": ("movecount", "score", "twosided"),
    "draw": ("movenumber", "movecount", "score"),
    "sprt": ("elo0", "elo1", "alpha", "beta"),
}
_VALUED = (
    *("variant", "games", "rounds", "concurrency", "srand", "maxmoves", "pgnout", "json", "scheduler", "event"),
    *(setting.keyword for setting in SETTINGS),
)
_GAME_OPTIONS = {"uci_variant": "variant"} | {setting.keyword: setting.keyword for setting in SETTINGS}
_SWITCHES = ("resume", "repeat", "recover")  # the last two are always in force


class Run(NamedTuple):
    """A match, and what may differ from one run of it to the next."""

    match: Match
    concurrency: int | None = None
    pgn_file: str | None = None
    json_file: str | None = None
    scheduler: str | None = None
    resume: bool = False


Pairs = list[tuple[str, str]]


def read_flags(words: list[str]) -> Run:
    values: dict[str, str] = {}
    keyed: dict[str, Pairs] = {}
    engines: list[Pairs] = []
    for flag, given in _group(words):
        if flag == "engine":
            engines.append(_read_pairs(flag, given))
        elif flag in _KEYS:
            keyed.setdefault(flag, []).extend(_read_pairs(flag, given))
        elif flag not in (*_VALUED, *_SWITCHES):
            raise MatchError(f"unknown flag {quote('-' + flag)}; see --help")
        elif len(given) != (flag in _VALUED):
            raise MatchError(f"-{flag} takes {'one' if flag in _VALUED else 'no'} value")
        else:
            values[flag] = "".join(given)
    if "resume" in values and "pgnout" not in values:
        raise MatchError("-resume needs the -pgnout file of the match")
    return Run(
        _read_match(values, keyed, engines),
        concurrency=_whole("-concurrency", values["concurrency"], 1, 1024) if "concurrency" in values else None,
        pgn_file=values.get("pgnout"),
        json_file=values.get("json"),
        scheduler=values.get("scheduler"),
        resume="resume" in values,
    )


def _group(words: list[str]) -> list[tuple[str, list[str]]]:
    groups: list[tuple[str, list[str]]] = []
    for word in words:
        if found := _FLAG.fullmatch(word):
            groups.append((found[1], [] if found[2] is None else [found[2]]))
        elif groups:
            groups[-1][1].append(word)
        else:
            raise MatchError(f"{quote(word)} belongs to no flag; see --help")
    return groups


def _read_pairs(flag: str, words: list[str]) -> Pairs:
    pairs = []
    for word in words:
        key, equals, value = word.partition("=")
        is_option = _KEYS[flag] is _ENGINE_KEYS and key.startswith("option.")
        if not equals or not (key in _KEYS[flag] or is_option):
            raise MatchError(f"-{flag} takes KEY=VALUE with the keys {', '.join(_KEYS[flag])}, not {quote(word)}")
        pairs.append((key, value))
    return pairs


def _whole(name: str, text: str, minimum: int = 0, maximum: int = 10**18) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", text) or not minimum <= int(text) <= maximum:
        allowed = f"of at least {minimum}" if maximum == 10**18 else f"from {minimum} to {maximum}"
        raise MatchError(f"{name} needs a whole number {allowed}, not {quote(text)}")
    return int(text)


def _real(name: str, text: str, above: float, below: float) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not above < value < below:
        raise MatchError(f"{name} needs a number between {above:g} and {below:g}, not {quote(text)}")
    return value


def _read_match(values: dict[str, str], keyed: dict[str, Pairs], engines: list[Pairs]) -> Match:
    try:
        variant = find_variant(values.get("variant", DEFAULT.name))
    except RulesError as error:
        raise MatchError(str(error)) from None
    for setting in SETTINGS:
        if setting.keyword in values and setting not in variant.settings:
            raise MatchError(f"-{setting.keyword} means nothing in {variant.title}")
    if len(engines) == 1:
        raise MatchError("a match needs two -engine flags, or none for heterodox against itself")
    entrants = _name_apart([_read_entrant(keyed.get("each", []) + pairs) for pairs in engines or [[], []]])
    if variant is not DEFAULT and any(entrant.protocol == "xboard" for entrant in entrants):
        raise MatchError(f"proto=xboard works only for {DEFAULT.title}")
    if "sprt" in keyed and len(entrants) > 2:
        raise MatchError("-sprt needs exactly two engines")
    games = _whole("-games", values.get("games", "2"), 1, 10**9)
    games *= _whole("-rounds", values.get("rounds", "1"), 1, 10**9)
    return Match(
        variant=variant.name,
        entrants=entrants,
        games_each=games,
        settings={
            s.keyword: _whole(f"-{s.keyword}", values.get(s.keyword, str(s.default)), s.minimum, s.maximum)
            for s in variant.settings
        },
        seed=_whole("-srand", values.get("srand", "0")),
        openings=_read_openings(dict(keyed.get("openings", []))),
        max_moves=_whole("-maxmoves", values.get("maxmoves", "0")),
        resignation=_read_resignation(dict(keyed["resign"])) if "resign" in keyed else None,
        draw=_read_draw(dict(keyed["draw"])) if "draw" in keyed else None,
        sprt=_read_sprt(dict(keyed["sprt"])) if "sprt" in keyed else None,
        event=values.get("event", Match.event),
    )


def _read_entrant(pairs: Pairs) -> Entrant:
    keys: dict[str, str] = {}
    for key, value in pairs:
        # An engine's own way of limiting time replaces the other one of -each.
        keys.pop({"tc": "st", "st": "tc"}.get(key, key) if value != "inf" else key, None)
        keys[key] = value
    if keys.get("proto", "uci") not in ("uci", "xboard"):
        raise MatchError(f"proto is uci or xboard, not {quote(keys['proto'])}")
    command = _split_command(keys["cmd"], keys.get("dir", "")) if "cmd" in keys else [""]
    command += [value for key, value in pairs if key == "arg"]
    options = {key.removeprefix("option."): value for key, value in pairs if key.startswith("option.")}
    if any("\n" in text or "\r" in text for text in (*options, *options.values())):
        raise MatchError("an option can't hold a line break")
    for option, flag in _GAME_OPTIONS.items():
        if option in map(str.lower, options):
            raise MatchError(f"the referee must know the game too, so choose it with -{flag}, not with an option")
    name = keys.get("name") or os.path.basename(command[0]) or _PROGRAM
    limits = _read_limits(keys)
    if not (limits.clock or limits.move_time or limits.nodes or limits.depth):
        raise MatchError(f"{name} needs a limit: tc, st, nodes or depth, as in -each tc=5+0.05")
    if keys.get("proto") == "xboard" and limits.nodes and (limits.clock or limits.move_time):
        raise MatchError("proto=xboard can't limit both nodes and time")
    return Entrant(name, tuple(command), limits, keys.get("dir"), keys.get("proto", "uci"), tuple(options.items()))


def _split_command(text: str, folder: str) -> list[str]:
    try:
        words = split_command(text, folder)
    except ValueError as error:
        raise MatchError(f"cmd {quote(text)} can't be read: {error}") from None
    if not words:
        raise MatchError("cmd is empty")
    return words


def _read_limits(keys: dict[str, str]) -> Limits:
    clock = None
    if keys.get("tc", "inf") != "inf":
        found = _TIME_CONTROL.fullmatch(keys["tc"])
        if found:
            clock = TimeControl(int(found[1] or 0), 60 * int(found[2] or 0) + float(found[3]), float(found[4] or 0))
        if not clock or clock.seconds + clock.increment == 0:
            raise MatchError(f"tc is [moves/]seconds[+increment], such as 5+0.05, not {quote(keys['tc'])}")
        if clock.seconds + clock.increment >= _LONGEST_SECONDS:
            raise MatchError(f"tc must be less than {_LONGEST_SECONDS:g} seconds, not {quote(keys['tc'])}")
    return Limits(
        clock=clock,
        move_time=_real("st", keys["st"], 0, _LONGEST_SECONDS) if "st" in keys else 0,
        nodes=_whole("nodes", keys["nodes"], 1) if "nodes" in keys else 0,
        depth=_whole("depth", keys["depth"], 1) if "depth" in keys else 0,
        margin=_whole("timemargin", keys.get("timemargin", _MOVE_TIME_MARGIN if "st" in keys else "0"), 0, 10**9)
        / 1000,
        timeout=_real("timeout", keys.get("timeout", _TIMEOUT), 0, _LONGEST_SECONDS),
    )


def _name_apart(entrants: list[Entrant]) -> tuple[Entrant, ...]:
    uses = Counter(entrant.name for entrant in entrants)
    return tuple(e._replace(name=f"{e.name}-{n}") if uses[e.name] > 1 else e for n, e in enumerate(entrants, 1))


def _read_openings(keys: dict[str, str]) -> OpeningSource:
    for key, choices in (("format", ("epd", "pgn")), ("order", ("sequential", "random"))):
        if keys.get(key, choices[0]) not in choices:
            raise MatchError(f"{key} is {' or '.join(choices)}, not {quote(keys[key])}")
    return OpeningSource(
        file=keys.get("file"),
        format=keys.get("format"),
        shuffled=keys.get("order") == "random",
        turns=_whole("plies", keys["plies"], 0, 1000) if "plies" in keys else None,
        first=_whole("start", keys.get("start", "1"), 1),
    )


def _read_resignation(keys: dict[str, str]) -> Resignation:
    if keys.get("twosided", "false") not in ("true", "false"):
        raise MatchError(f"twosided is true or false, not {quote(keys['twosided'])}")
    turns, score = (_whole(f"-resign {key}", keys.get(key, ""), 1) for key in ("movecount", "score"))
    return Resignation(turns, score, keys.get("twosided") == "true")


def _read_draw(keys: dict[str, str]) -> AgreedDraw:
    least = {"movenumber": 0, "movecount": 1, "score": 0}
    return AgreedDraw(*(_whole(f"-draw {key}", keys.get(key, ""), minimum) for key, minimum in least.items()))


def _read_sprt(keys: dict[str, str]) -> Sprt:
    elo0, elo1 = (_real(f"-sprt {key}", keys.get(key, ""), -1000, 1000) for key in ("elo0", "elo1"))
    alpha, beta = (_real(f"-sprt {key}", keys.get(key, "0.05"), 0, 0.5) for key in ("alpha", "beta"))
    if elo0 >= elo1:
        raise MatchError("-sprt needs elo0 below elo1")
    return Sprt(elo0, elo1, alpha, beta)
