"""Makes a match of a command line, and checks that its flags agree with each other."""

import os
import re
from collections.abc import Iterator

from heterodox.protocol.errors import SameFileError
from heterodox.protocol.files import STANDARD_OUTPUT, NamedFile, identity, require_separate_files
from heterodox.variants import RulesError, new_game
from heterodox.variants.built_in import DEFAULT, SETTINGS
from heterodox.variants.errors import quote
from heterodox.variants.spec import GameSpec

from ..openings.book import MOST_RANDOM_TURNS
from ..players.cecp import CECP_VARIANTS
from ..players.engine_files import engine_files
from ..players.player import command_of
from ..schedule import Schedule, gauntlet, pyramid, round_robin
from ..settings import (
    AgreedDraw,
    Anchor,
    Annotation,
    Entrant,
    Intervals,
    Log,
    Match,
    MatchError,
    OpeningSource,
    Resignation,
    Run,
    SideFile,
    Sprt,
)
from .command_line import CommandLine, Values
from .engines import read_entrants
from .table import FIGURES

_NAMES_A_FILE = re.compile("^book$|file|path|log", re.I)


def read_flags(words: list[str]) -> Run:
    line = CommandLine(words)
    values = line.values
    if line.uses("resume") and not line.uses("pgnout"):
        raise MatchError("-resume needs the -pgnout file of the match")
    run = Run(
        _read_match(line),
        concurrency=values["concurrency"],
        pgn_file=line.keys("pgnout")["file"],
        json_file=values["json"],
        scheduler=values["scheduler"],
        resume=bool(line.uses("resume")),
        epd_file=_read_side_file(line.keys("epdout")) if line.uses("epdout") else None,
        log=_read_log(line.keys("log")) if line.uses("log") else None,
        shows_dialogue=bool(line.uses("debug")),
        pause=values["wait"] / 1000,
        intervals=Intervals(*(values[f"{name}interval"] for name in ("score", "rating", "outcome", "autosave"))),
    )
    keeps_errors = any(entrant.error_file for entrant in run.match.entrants)
    if run.scheduler is not None and (run.shows_dialogue or keeps_errors or (run.log and run.log.has_dialogue)):
        raise MatchError("-debug, stderr= and a log of the engines' lines need engines on this machine, not -scheduler")
    _check_files(run, values["variant"].file)
    return run


def _read_match(line: CommandLine) -> Match:
    values = line.values
    spec = _read_game(values)
    entrants = read_entrants(line)
    if spec not in CECP_VARIANTS and any(entrant.protocol == "xboard" for entrant in entrants):
        raise MatchError(f"proto=xboard works only for {' and '.join(game.title for game in CECP_VARIANTS)}")
    if spec != DEFAULT and any(entrant.config.book for entrant in entrants):
        raise MatchError(f"book= works only for {DEFAULT.title}; use -openings")
    if line.uses("sprt") and len(entrants) > 2:
        raise MatchError("-sprt needs exactly two engines")
    return Match(
        spec=spec,
        entrants=entrants,
        schedule=_read_schedule(line, len(entrants)),
        games_each=values["games"] * values["rounds"],
        seed=values["srand"],
        openings=_read_openings(line.keys("openings"), entrants),
        max_moves=values["maxmoves"] or 0,
        resignation=_read_resignation(line.keys("resign")) if line.uses("resign") else None,
        draw=_read_draw(line.keys("draw")) if line.uses("draw") else None,
        sprt=_read_sprt(line.keys("sprt")) if line.uses("sprt") else None,
        event=values["event"],
        counts_pairs=line.keys("report")["penta"],
        annotation=_read_annotation(values["site"], line.keys("pgnout")),
        anchor=_read_anchor(line, entrants) if line.uses("anchor") else None,
    )


def _read_game(values: Values) -> GameSpec:
    spec: GameSpec = values["variant"].spec
    for setting in SETTINGS:
        if (value := values[setting.keyword]) is None:
            continue
        if setting not in spec.settings:
            raise MatchError(f"-{setting.keyword} means nothing in {spec.title}")
        spec = spec.with_settings({setting.keyword: value})
        try:
            agrees = new_game(spec).spec == spec
        except RulesError:
            agrees = False
        if not agrees:
            raise MatchError(f"-{setting.keyword} {value} doesn't suit the start that the variant file gives")
    return spec


def _read_schedule(line: CommandLine, entrants: int) -> Schedule:
    values, policy = line.values, line.keys("openings")["policy"]
    if values["tournament"] == "gauntlet":
        pairings = gauntlet(entrants, min(max(1, values["seeds"]), entrants))
        if not pairings:
            raise MatchError("-seeds leaves no engine for the seeds to play")
    else:
        pairings = pyramid(entrants) if values["tournament"] == "pyramid" else round_robin(entrants)
    swaps = not line.uses("noswap")
    repeats = values["repeat"] or (2 if swaps or line.uses("repeat") else 1)
    return Schedule(
        pairings,
        swaps_colours=swaps,
        is_reversed=bool(line.uses("reverse")),
        games_per_opening=repeats if policy == "default" else values["games"],
        shares_openings=policy != "encounter",
    )


def _read_openings(keys: Values, entrants: tuple[Entrant, ...]) -> OpeningSource:
    turns = keys["plies"]
    if keys["file"] is None:
        if turns is None and any(entrant.config.book for entrant in entrants):
            turns = 0  # random turns would leave the book at once
        if (turns or 0) > MOST_RANDOM_TURNS:
            raise MatchError(f"-openings plies is at most {MOST_RANDOM_TURNS} without a file")
    return OpeningSource(keys["file"], keys["format"], keys["order"] == "random", turns=turns, first=keys["start"])


def _read_resignation(keys: Values) -> Resignation:
    return Resignation(turns=keys["movecount"], score=keys["score"], two_sided=keys["twosided"])


def _read_draw(keys: Values) -> AgreedDraw:
    return AgreedDraw(after=keys["movenumber"], turns=keys["movecount"], score=keys["score"])


def _read_sprt(keys: Values) -> Sprt:
    sprt = Sprt(keys["elo0"], keys["elo1"], keys["alpha"], keys["beta"], keys["model"])
    if sprt.elo0 >= sprt.elo1:
        raise MatchError("-sprt needs elo0 below elo1")
    return sprt


def _read_anchor(line: CommandLine, entrants: tuple[Entrant, ...]) -> Anchor:
    if len(line.uses("anchor")) > 1:
        raise MatchError("only one engine can be the -anchor; the games decide the distances")
    (name, elo), names = line.values["anchor"], [entrant.name for entrant in entrants]
    if name not in names:
        raise MatchError(f"-anchor names {quote(name)}, but the engines are {', '.join(names)}")
    return Anchor(names.index(name), elo)


def _read_annotation(site: str, keys: Values) -> Annotation:
    return Annotation(site, has_comments=not keys["min"], figures=tuple(name for name in FIGURES if keys[name]))


def _read_side_file(keys: Values) -> SideFile:
    return SideFile(keys["file"], may_exist=keys["append"] is not False)


def _read_log(keys: Values) -> Log:
    level = keys["level"]
    return Log(
        _read_side_file(keys),
        has_faults=level not in ("fatal", "err"),
        has_games=level in ("info", "trace"),
        has_dialogue=level == "trace" or bool(keys["engine"]),
    )


def _check_files(run: Run, variant_file: str | None) -> None:
    """No file may be used for two things."""
    reads: list[NamedFile] = [("-variant", variant_file), ("-openings", run.match.openings.file)]
    for entrant in run.match.entrants:
        reads += _files_of(entrant)
    # Engines may share a file for their standard error, since each only adds to it.
    error_files = {identity(entrant.error_file): entrant.error_file for entrant in run.match.entrants}
    writes: list[NamedFile] = [
        ("-pgnout", run.pgn_file),
        ("-json", run.json_file or None),
        ("-epdout", run.epd_file.path if run.epd_file else None),
        ("-log", run.log.file.path if run.log else None),
        *(("stderr", path) for path in error_files.values()),
        STANDARD_OUTPUT,
    ]
    try:
        require_separate_files(reads=reads, writes=writes)
    except SameFileError as error:
        raise MatchError(str(error)) from None


def _files_of(entrant: Entrant) -> Iterator[NamedFile]:
    """Only the engine knows what its arguments and options mean, so any of them that names a file counts."""
    yield "cmd", command_of(entrant)[0]
    yield from (file for file in engine_files(entrant) if os.path.isfile(file.path) or _NAMES_A_FILE.search(file.label))
