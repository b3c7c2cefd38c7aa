"""What a match is: its engines, their limits, and the games that they are to play."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from heterodox.protocol.client import PATIENCE_SECONDS
from heterodox.variants.spec import GameSpec

from .schedule import Schedule, ScheduledGame


class MatchError(Exception):
    """Ends a match, or keeps it from starting. The message names the cause."""


class TimeControl(NamedTuple):
    moves: int
    """The turns of each period, or 0 if the time is for the whole game."""
    seconds: float
    increment: float

    def __str__(self) -> str:
        period, increment = f"{self.moves}/" if self.moves else "", f"+{self.increment:g}" if self.increment else ""
        return f"{period}{self.seconds:g}{increment}"


class Limits(NamedTuple):
    """Times are in seconds, and 0 is no limit."""

    clock: TimeControl | None = None
    move_time: float = 0
    nodes: int = 0
    depth: int = 0
    margin: float = 0
    timeout: float = 0
    """How long a turn may take when no time limits it."""


class EngineConfig(NamedTuple):
    """How an engine is handled."""

    first_lines: tuple[str, ...] = ()
    restart: str = "auto"
    ponders: bool = False
    scores_for_white: bool = False
    book: str | None = None
    book_depth: int | None = None


class Timeouts(NamedTuple):
    """The seconds that an engine may take to greet, to take its options, and to begin a game."""

    greeting: float = PATIENCE_SECONDS
    options: float = PATIENCE_SECONDS
    new_game: float = PATIENCE_SECONDS


class Entrant(NamedTuple):
    name: str
    command: tuple[str, ...]
    """Its first word is empty for this program."""
    limits: Limits
    folder: str | None = None
    protocol: str = "uci"
    options: tuple[tuple[str, str], ...] = ()
    config: EngineConfig = EngineConfig()
    timeouts: Timeouts = Timeouts()
    error_file: str | None = None


class OpeningSource(NamedTuple):
    """With no file, the openings are the shipped book's or random."""

    file: str | None = None
    format: str | None = None
    shuffled: bool = False
    turns: int | None = None
    first: int = 1


class Resignation(NamedTuple):
    turns: int
    score: int
    two_sided: bool


class AgreedDraw(NamedTuple):
    after: int
    turns: int
    score: int


class Sprt(NamedTuple):
    elo0: float
    elo1: float
    alpha: float
    beta: float
    model: str = "logistic"


class Anchor(NamedTuple):
    """The entrant whose rating is given."""

    entrant: int
    elo: float


class Annotation(NamedTuple):
    """What the PGN says besides the moves."""

    site: str = "?"
    has_comments: bool = True
    figures: tuple[str, ...] = ()
    """The fields of `info` that each comment repeats; and `latency`."""


@dataclass(frozen=True)
class Match:
    spec: GameSpec
    entrants: tuple[Entrant, ...]
    schedule: Schedule
    games_each: int
    """Of each pairing."""
    seed: int = 0
    openings: OpeningSource = field(default_factory=OpeningSource)
    max_moves: int = 0
    resignation: Resignation | None = None
    draw: AgreedDraw | None = None
    sprt: Sprt | None = None
    event: str = "heterodox match"
    counts_pairs: bool = True
    """Whether the statistics are of pairs of games, and not of single ones."""
    annotation: Annotation = field(default_factory=Annotation)
    anchor: Anchor | None = None

    @property
    def games(self) -> int:
        return self.games_each * len(self.schedule.pairings)

    def game(self, number: int) -> ScheduledGame:
        return self.schedule.game(number, self.games_each)

    def scheduled_games(self) -> Iterator[ScheduledGame]:
        return map(self.game, range(1, self.games + 1))


class Intervals(NamedTuple):
    """After how many games each report is repeated; 0 is never."""

    score: int = 1
    ratings: int = 0
    outcomes: int = 0
    summary_file: int = 0


class SideFile(NamedTuple):
    """A file that lines are added to."""

    path: str
    may_exist: bool = True


class Log(NamedTuple):
    file: SideFile
    has_faults: bool
    has_games: bool
    has_dialogue: bool


class Run(NamedTuple):
    """A match, and what may differ from one run of it to the next."""

    match: Match
    concurrency: int | None = None
    pgn_file: str | None = None
    json_file: str | None = None
    scheduler: str | None = None
    resume: bool = False
    epd_file: SideFile | None = None
    log: Log | None = None
    shows_dialogue: bool = False
    pause: float = 0
    """The seconds between games."""
    intervals: Intervals = Intervals()
