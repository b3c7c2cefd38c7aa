"""Every flag and key of a match, of cutechess-cli and of fastchess, once.

The command line is read by this table, and `--help` and the table in docs/match-flags.md are written from it.
"""

import textwrap
from collections.abc import Iterator
from typing import Literal, NamedTuple

from heterodox.variants.built_in import BUILT_IN, DEFAULT, SETTINGS, VARIANTS
from heterodox.variants.spec import Setting

from ..settings import Match
from .values import (
    LONGEST_SECONDS,
    Reader,
    any_text,
    concurrency,
    file_name,
    named_rating,
    one_of,
    real,
    time_control,
    true_or_false,
    variant,
    whole,
)

MOVE_TIME_MARGIN_MS = 100
OPTION_PREFIX = "option."
FIGURES = ("seldepth", "nodes", "nps", "hashfull", "tbhits", "latency", "pv")

_HELP_WIDTH, _HELP_COLUMN = 110, 34
_BOOLEAN = "true|false"
_NO_TABLEBASES = "the referee reads no tablebases; end games early with -resign and -draw"
_NO_ENGINE_LIST = "Cute Chess's list of engines isn't read; give cmd= and the other keys"
_ONE_LAYOUT = "the results have one layout; programs should read -json"
_RECORD_NOTATION = "the games are stored in record notation; replay --to moves converts them"


class Entry(NamedTuple):
    """A flag or one of its keys. It takes a value if it has a `form`, and a flag takes further words if it has `keys`.

    In a flag with both, the value may instead be given by its first key.
    """

    name: str
    """One that ends in a dot stands for every key that begins with it."""
    form: str
    """In square brackets if the value may be left out."""
    help: str
    """For an entry that doesn't work, the reason."""
    read: Reader = any_text
    default: str | None = None
    """As a user would type it."""
    required: bool = False
    keys: "tuple[Entry, ...]" = ()
    state: Literal["works", "accepted", "refused"] = "works"
    """What is only `accepted` changes nothing here."""

    @property
    def shown_name(self) -> str:
        return f"{self.name}NAME" if self.name.endswith(".") else self.name

    @property
    def flag_usage(self) -> str:
        keys = ("[KEY=VALUE...]" if self.form else "KEY=VALUE...") if self.keys else ""
        return " ".join(filter(None, [f"-{self.name}", self.form, keys]))

    @property
    def key_usage(self) -> str:
        return f"{self.shown_name}={self.form}" if self.form else self.name

    @property
    def description(self) -> str:
        note = " (required)" if self.required else "" if self.default is None else f" (default: {self.default})"
        return self.help + note


def accepted(name: str, form: str, reason: str, read: Reader = any_text, keys: tuple[Entry, ...] = ()) -> Entry:
    return Entry(name, form, reason, read, keys=keys, state="accepted")


def refused(name: str, reason: str) -> Entry:
    return Entry(name, "", reason, state="refused")


def _setting_flag(setting: Setting) -> Entry:
    games = ", ".join(spec.title for spec in BUILT_IN if setting in spec.settings)
    meaning = f"in {games} (default: {setting.default}, or as the variant file says)"
    return Entry(setting.keyword, "N", meaning, whole(setting.minimum, setting.maximum))


def _figure_key(name: str) -> Entry:
    what = "the milliseconds that passed beyond those that it reported" if name == "latency" else f"its {name}"
    return Entry(name, _BOOLEAN, f"each comment on a UCI engine's turn gives {what}", true_or_false)


_seconds, _elo, _error_rate = real(0, LONGEST_SECONDS), real(-1000, 1000), real(0, 0.5)
_count, _milliseconds, _timeout = whole(1, 10**9), whole(0, 10**9), whole(1, 10**9)

_ENGINE_KEYS = (
    Entry("cmd", "COMMAND", "the program, with any arguments (default: heterodox)"),
    Entry("arg", "ARGUMENT", "one more argument; may be repeated"),
    Entry("args", "ARGUMENTS", "more arguments, quoted as in a shell"),
    Entry("dir", "FOLDER", "its working folder"),
    Entry("name", "NAME", "its name in the results"),
    Entry("proto", "uci|ugi|xboard", "its protocol", one_of("uci", "ugi", "xboard"), "uci"),
    Entry(OPTION_PREFIX, "[VALUE]", "an option that doesn't choose the game; true, or no value, presses a button"),
    Entry("initstr", "TEXT", r"lines to send it first, with \n between them; may be repeated"),
    Entry("stderr", "FILE", "add its standard error to this file", file_name),
    Entry("tc", "[MOVES/]TIME[+INCREMENT]", "a clock, in seconds or minutes:seconds, or inf", time_control),
    Entry("st", "SECONDS", "the time for each turn", _seconds),
    Entry("nodes", "N", "the nodes for each turn", whole(1)),
    Entry("depth", "N", "the depth for each turn", whole(1)),
    Entry("plies", "N", "the same as depth"),
    Entry("timemargin", "MS", f"how late a move may be (default: 0; {MOVE_TIME_MARGIN_MS} with st)", _milliseconds),
    Entry("timeout", "SECONDS", "how long a turn may take with neither tc nor st", _seconds, "30"),
    Entry("tscale", "FACTOR", "multiplies its -startup-ms, -ping-ms and -ucinewgame-ms", real(0, 10**5), "1"),
    Entry(
        "restart",
        "auto|on|off",
        "start it afresh for each game; with auto, only a CECP engine that needs it",
        one_of("auto", "on", "off"),
        "auto",
    ),
    Entry("ponder", "", "let it think in its opponent's time, if it can"),
    Entry("whitepov", "", "its scores are from White's side"),
    Entry("book", "FILE", f"a Polyglot book that moves for it, in {DEFAULT.title}", file_name),
    Entry("bookdepth", "N", "the last move number that the book plays", whole(1)),
    refused("conf", _NO_ENGINE_LIST),
    refused("trust", "the rules decide every game, and no engine's claim does"),
)
_OPENING_KEYS = (
    Entry("file", "FILE", "positions, one a line, or games"),
    Entry("format", "epd|pgn", "which of those, if it is guessed wrongly", one_of("epd", "pgn")),
    Entry("order", "sequential|random", "their order", one_of("sequential", "random"), "sequential"),
    Entry("plies", "N", "the turns to take of each game, or to play at random from each position", whole(0, 10**9)),
    Entry("start", "N", "the first to use", whole(1), "1"),
    Entry(
        "policy",
        "default|round|encounter",
        "a new opening comes as -repeat says, with each round, or for each pairing of each round",
        one_of("default", "round", "encounter"),
        "default",
    ),
)
_RESIGN_KEYS = (
    Entry("movecount", "N", "for this many turns", whole(1), "1"),
    Entry("score", "CP", "at most minus this", whole(1), required=True),
    Entry("twosided", _BOOLEAN, "whether its opponent must agree", true_or_false, "false"),
)
_DRAW_KEYS = (
    Entry("movenumber", "N", "not before this many turns of each side", whole(), "0"),
    Entry("movecount", "N", "for this many turns each", whole(1), "1"),
    Entry("score", "CP", "within this of zero", whole(), "0"),
)
_SPRT_KEYS = (
    Entry("elo0", "ELO", "its lead under H0", _elo, required=True),
    Entry("elo1", "ELO", "its lead under H1", _elo, required=True),
    Entry("alpha", "RATE", "how often H1 may be accepted wrongly", _error_rate, "0.05"),
    Entry("beta", "RATE", "how often H0 may be accepted wrongly", _error_rate, "0.05"),
    Entry(
        "model",
        "logistic|normalized",
        "the scale of elo0 and elo1; bayesian is refused",
        one_of("logistic", "normalized", bayesian="BayesElo is defined for single games, not for pairs"),
        "logistic",
    ),
)
_FILE_KEY = Entry("file", "FILE", "another way to give the file", file_name)
_APPEND_KEY = Entry("append", _BOOLEAN, "with false, a file that exists is an error unless -resume", true_or_false)
_PGN_KEYS = (
    _FILE_KEY,
    Entry("min", f"[{_BOOLEAN}]", "leave out all comments", true_or_false),
    *map(_figure_key, FIGURES),
    accepted("fi", "", "only finished games are ever stored"),
    accepted("timeleft", _BOOLEAN, "the comments always give the clock", true_or_false),
    accepted("append", _BOOLEAN, "only -resume adds to a file, and nothing empties one", true_or_false),
    accepted(
        "notation",
        "san",
        f"lan and uci are refused: {_RECORD_NOTATION}",
        one_of("san", lan=_RECORD_NOTATION, uci=_RECORD_NOTATION),
    ),
    refused("match_line", "an engine's own lines aren't copied into the games; -log engine=true keeps them"),
)
_LOG_KEYS = (
    _FILE_KEY,
    Entry(
        "level",
        "LEVEL",
        "fatal or err: what ends the match; warn: faults too; info: every game; trace: the engines' lines",
        one_of("fatal", "err", "warn", "info", "trace"),
        "warn",
    ),
    Entry("engine", _BOOLEAN, "the engines' lines, at any level", true_or_false),
    _APPEND_KEY,
    accepted("realtime", _BOOLEAN, "each line is always written at once", true_or_false),
    accepted(
        "compress",
        "false",
        "true is refused, since a killed match would leave a damaged file",
        one_of("false", true="a killed match would leave a damaged file"),
    ),
)
_REPORT_KEYS = (Entry("penta", _BOOLEAN, "Elo and SPRT count pairs, and not single games", true_or_false, "true"),)
_OUTPUT_KEYS = (accepted("format", "cutechess|fastchess", _ONE_LAYOUT, one_of("cutechess", "fastchess")),)
_tournament = one_of(
    "round-robin", "roundrobin", "gauntlet", "pyramid", knockout="the schedule must be known before the first game"
)

FLAGS = (
    Entry("engine", "", "one of the engines", keys=_ENGINE_KEYS),
    Entry("each", "", "the keys of -engine for all engines; their own replace these", keys=_ENGINE_KEYS),
    Entry("variant", "NAME|FILE", f"the game: {', '.join(VARIANTS)}, or a variant file", variant, DEFAULT.name),
    *map(_setting_flag, SETTINGS),
    Entry("tournament", "TYPE", "round-robin, gauntlet or pyramid; knockout is refused", _tournament, "round-robin"),
    Entry("seeds", "N", "in a gauntlet, the first N engines play all the others", whole(), "1"),
    Entry("games", "N", "the games of each pairing in a round", _count, "2"),
    Entry("rounds", "N", "rounds", _count, "1"),
    Entry("repeat", "[N]", "play each opening N times (default: 2; 1 with -noswap and no -repeat)", _count),
    Entry("noswap", "", "the first engine of a pairing keeps its colour"),
    Entry("reverse", "", "the first engine of a pairing begins with Black"),
    Entry(
        "concurrency",
        "N",
        "games at a time; 0 is one for each core, -1 one fewer (default: 1, or a cluster's threads)",
        concurrency,
    ),
    Entry("wait", "MS", "a pause between games", _milliseconds, "0"),
    Entry("startup-ms", "MS", "how long an engine may take to greet", _timeout),
    Entry("ping-ms", "MS", "how long it may take over its options", _timeout),
    Entry("ucinewgame-ms", "MS", "how long it may take to begin a game", _timeout),
    Entry("openings", "", "where the games start; with no file, from level openings", keys=_OPENING_KEYS),
    Entry("srand", "N", "the seed of the openings and of book moves", whole(0, 2**64 - 1), "0"),
    Entry("maxmoves", "N", "draw after N turns of each side, with those of the opening", whole()),
    Entry("resign", "", "an engine loses when its own score stays low", keys=_RESIGN_KEYS),
    Entry("draw", "", "draw when both scores stay level", keys=_DRAW_KEYS),
    Entry("sprt", "", "stop once the first engine's lead is known", keys=_SPRT_KEYS),
    Entry("report", "", "the statistics", keys=_REPORT_KEYS),
    Entry("anchor", "NAME=ELO", "give this engine this rating; otherwise the mean of the ratings is 0", named_rating),
    Entry("scoreinterval", "N", "print the score every N games, or with 0 never", whole(), "1"),
    Entry("ratinginterval", "N", "print the ratings every N games", whole(), "0"),
    Entry("outcomeinterval", "N", "print how the games ended every N games", whole(), "0"),
    Entry("pgnout", "FILE", "store each game as it ends", keys=_PGN_KEYS),
    Entry("event", "NAME", "the PGN's Event tag", default=Match.event),
    Entry("site", "NAME", "the PGN's Site tag", default="?"),
    Entry("resume", "", "play the games that the PGN file lacks"),
    Entry("epdout", "FILE", "add each game's last position to this file, as EPD", keys=(_FILE_KEY, _APPEND_KEY)),
    Entry("json", "FILE", "write the summary"),
    Entry("autosaveinterval", "N", "write the -json file every N games, besides at the end", whole(), "0"),
    Entry("log", "FILE", "add a log to this file", keys=_LOG_KEYS),
    Entry("debug", "[all]", "print every line to and from the engines", one_of("all")),
    Entry("scheduler", "ADDRESS", "play on a Dask cluster"),
    Entry("version", "", "print the version, and exit"),
    accepted("recover", "", "an engine is always started again after a fault"),
    accepted("force-concurrency", "", "the processor's cores never limit -concurrency"),
    accepted("bookmode", "ram|disk", "a Polyglot book is always mapped into memory", one_of("ram", "disk")),
    accepted("resultformat", "FORMAT", _ONE_LAYOUT),
    accepted("output", "", _ONE_LAYOUT, keys=_OUTPUT_KEYS),
    *(refused(name, _NO_TABLEBASES) for name in ("tb", "tbpieces", "tbignore50", "tbadjudicate")),
    refused("engines", _NO_ENGINE_LIST),
    refused("config", "the PGN file holds a match's state; run the same command with -resume"),
    refused("quick", "there are no preset matches; give -engine twice, -each tc= and -openings"),
    refused("use-affinity", "engines aren't bound to cores; start the match or an engine through taskset"),
    refused("show-latency", "latency is noted in the games instead, with -pgnout FILE latency=true"),
    refused("crc32", "no checksum is kept; -resume checks each stored game"),
    refused("testEnv", "the output that OpenBench and Fishtest read isn't printed"),
    refused("strict", "a fault loses a game and never ends the match; -json counts the forfeits"),
    *(refused(name, "only an engine's moves are checked") for name in ("compliance", "check-mate-pvs")),
)


def describe_flags() -> str:
    return "\n".join(_help_rows())


def _help_rows() -> Iterator[str]:
    described = set()
    for flag in FLAGS:
        if flag.state == "works":
            yield _help_row(f"  {flag.flag_usage}", flag)
            if flag.keys not in described:
                described.add(flag.keys)
                yield from (_help_row(f"    {key.key_usage}", key) for key in flag.keys if key.state == "works")
    idle = ", ".join(f"-{flag.name}" for flag in FLAGS if flag.state == "accepted")
    yield f"\nAccepted, and with no effect here: {idle}"


def _help_row(usage: str, entry: Entry) -> str:
    first_column = f"{usage} ".ljust(_HELP_COLUMN)
    return textwrap.fill(
        entry.description, _HELP_WIDTH, initial_indent=first_column, subsequent_indent=" " * _HELP_COLUMN
    )
