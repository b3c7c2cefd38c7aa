"""Every flag and key of a match, once. The command line is read by this table, and `--help` is written from it."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from heterodox.variants.registry import DEFAULT, REGISTRY, SETTINGS, VARIANTS
from heterodox.variants.spec import Setting

from .flag_values import LONGEST_SECONDS, Reader, any_text, one_of, real, time_control, true_or_false, variant, whole
from .settings import Match

MOVE_TIME_MARGIN_MS = 100
OPTION_PREFIX = "option."

_HELP_WIDTH, _HELP_COLUMN = 100, 34


class Entry(NamedTuple):
    """A flag or one of its keys. A flag takes one value if it has a `form`, KEY=VALUE words if it has `keys`."""

    name: str
    """One that ends in a dot stands for every key that begins with it."""
    form: str
    help: str
    read: Reader = any_text
    default: str | None = None
    """As a user would type it."""
    required: bool = False
    keys: "tuple[Entry, ...]" = ()

    @property
    def shown_name(self) -> str:
        return f"{self.name}NAME" if self.name.endswith(".") else self.name


def _setting_flag(setting: Setting) -> Entry:
    games = ", ".join(spec.title for spec in REGISTRY if setting in spec.settings)
    return Entry(setting.keyword, "N", f"in {games}", whole(setting.minimum, setting.maximum), str(setting.default))


_seconds, _elo, _error_rate = real(0, LONGEST_SECONDS), real(-1000, 1000), real(0, 0.5)

_ENGINE_KEYS = (
    Entry("cmd", "COMMAND", "the program, with any arguments (default: heterodox)"),
    Entry("arg", "ARGUMENT", "one more argument; may be repeated"),
    Entry("dir", "FOLDER", "its working folder"),
    Entry("name", "NAME", "its name in the results"),
    Entry("proto", "uci|xboard", "its protocol", one_of("uci", "xboard"), "uci"),
    Entry(OPTION_PREFIX, "VALUE", "one of its options"),
    Entry("tc", "[MOVES/]TIME[+INCREMENT]", "a clock, in seconds or minutes:seconds", time_control),
    Entry("st", "SECONDS", "the time for each turn", _seconds),
    Entry("nodes", "N", "the nodes for each turn", whole(1)),
    Entry("depth", "N", "the depth for each turn", whole(1)),
    Entry("timemargin", "MS", f"how late a move may be (default: 0; {MOVE_TIME_MARGIN_MS} with st)", whole(0, 10**9)),
    Entry("timeout", "SECONDS", "how long a turn may take with neither tc nor st", _seconds, "30"),
)
_OPENING_KEYS = (
    Entry("file", "FILE", "positions, one a line, or games"),
    Entry("format", "epd|pgn", "which of those, if it is guessed wrongly", one_of("epd", "pgn")),
    Entry("order", "sequential|random", "their order", one_of("sequential", "random"), "sequential"),
    Entry("plies", "N", "how many turns to take of each game, or to play at random", whole(0, 1000)),
    Entry("start", "N", "the first to use", whole(1), "1"),
)
_RESIGN_KEYS = (
    Entry("movecount", "N", "for this many turns", whole(1), required=True),
    Entry("score", "CP", "at most minus this", whole(1), required=True),
    Entry("twosided", "true|false", "whether its opponent must agree", true_or_false, "false"),
)
_DRAW_KEYS = (
    Entry("movenumber", "N", "after this many turns each", whole(), required=True),
    Entry("movecount", "N", "for this many turns each", whole(1), required=True),
    Entry("score", "CP", "within this of zero", whole(), required=True),
)
_SPRT_KEYS = (
    Entry("elo0", "ELO", "its lead under H0", _elo, required=True),
    Entry("elo1", "ELO", "its lead under H1", _elo, required=True),
    Entry("alpha", "RATE", "how often H1 may be accepted wrongly", _error_rate, "0.05"),
    Entry("beta", "RATE", "how often H0 may be accepted wrongly", _error_rate, "0.05"),
)

FLAGS = (
    Entry("engine", "", "one of the engines", keys=_ENGINE_KEYS),
    Entry("each", "", "the keys of -engine for all engines; their own replace these", keys=_ENGINE_KEYS),
    Entry("variant", "NAME", f"the game: {', '.join(VARIANTS)}", variant, DEFAULT.name),
    *map(_setting_flag, SETTINGS),
    Entry("games", "N", "games in a round between every two engines", whole(1, 10**9), "2"),
    Entry("rounds", "N", "rounds", whole(1, 10**9), "1"),
    Entry("concurrency", "N", "games at a time", whole(1, 1024)),
    Entry("openings", "", "where the games start; with no file, after random turns", keys=_OPENING_KEYS),
    Entry("srand", "N", "the seed of the openings", whole(), "0"),
    Entry("maxmoves", "N", "draw after N turns of each side", whole()),
    Entry("resign", "", "an engine loses when its own score stays low", keys=_RESIGN_KEYS),
    Entry("draw", "", "draw when both scores stay level", keys=_DRAW_KEYS),
    Entry("sprt", "", "stop once the first engine's lead is known", keys=_SPRT_KEYS),
    Entry("pgnout", "FILE", "store each game as it ends"),
    Entry("resume", "", "play the games that the PGN file lacks"),
    Entry("json", "FILE", "write the summary"),
    Entry("event", "NAME", "the PGN's Event tag", default=Match.event),
    Entry("scheduler", "ADDRESS", "play on a Dask cluster"),
    Entry("repeat", "", "play each opening with both colours; always in force"),
    Entry("recover", "", "restart an engine after a fault; always in force"),
)


def describe_flags() -> str:
    return "\n".join(_help_rows())


def _help_rows() -> Iterator[str]:
    described = set()
    for flag in FLAGS:
        yield _help_row(f"  -{flag.name} {'KEY=VALUE...' if flag.keys else flag.form}", flag)
        if flag.keys not in described:
            described.add(flag.keys)
            for key in flag.keys:
                yield _help_row(f"    {key.shown_name}={key.form}", key)


def _help_row(usage: str, entry: Entry) -> str:
    note = " (required)" if entry.required else "" if entry.default is None else f" (default: {entry.default})"
    first_column = f"{usage} ".ljust(_HELP_COLUMN)
    return textwrap.fill(
        entry.help + note, _HELP_WIDTH, initial_indent=first_column, subsequent_indent=" " * _HELP_COLUMN
    )
