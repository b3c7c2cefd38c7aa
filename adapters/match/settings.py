"""What a match is: its engines, their limits, and the games that they are to play."""

import hashlib
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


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


class Entrant(NamedTuple):
    name: str
    command: tuple[str, ...]
    """Its first word is empty for this program."""
    limits: Limits
    folder: str | None = None
    protocol: str = "uci"
    options: tuple[tuple[str, str], ...] = ()


class OpeningSource(NamedTuple):
    """With no file, the openings are random."""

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


class Fixture(NamedTuple):
    """One game of the schedule. `white` and `black` index the entrants."""

    number: int
    opening: int
    white: int
    black: int

    @property
    def pair(self) -> tuple[int, int, int]:
        """What it has in common with the game in which the colours are swapped."""
        return self.opening, min(self.white, self.black), max(self.white, self.black)


@dataclass(frozen=True)
class Match:
    variant: str
    entrants: tuple[Entrant, ...]
    games_each: int
    """Between every two entrants."""
    settings: dict[str, int] = field(default_factory=dict)
    seed: int = 0
    openings: OpeningSource = field(default_factory=OpeningSource)
    max_moves: int = 0
    resignation: Resignation | None = None
    draw: AgreedDraw | None = None
    sprt: Sprt | None = None
    event: str = "heterodox match"

    @property
    def pairings(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(len(self.entrants)), 2))

    @property
    def games(self) -> int:
        return self.games_each * len(self.pairings)

    def fixture(self, number: int) -> Fixture:
        """Each pairing plays an opening with both colours before the next opening comes. Games count from 1."""
        pairings = self.pairings
        opening, place = divmod(number - 1, 2 * len(pairings))
        is_single = 2 * opening + 1 == self.games_each
        pairing, swapped = (place, 0) if is_single else divmod(place, 2)
        first, second = pairings[pairing]
        return Fixture(number, opening, *((second, first) if swapped else (first, second)))

    def fixtures(self) -> Iterator[Fixture]:
        return map(self.fixture, range(1, self.games + 1))

    def fingerprint(self, book: str) -> str:
        """Stored with each game, so that a match is resumed only as it was begun. `book` is the openings' digest.

        It is part of the stored format: the same settings must give the same string in every later release.
        """
        parts = {
            "game": [self.variant, self.settings, self.event],
            "engines": [[e.name, e.command, e.folder, e.protocol, sorted(e.options)] for e in self.entrants],
            "limits": [[e.limits.clock, *map(float, e.limits[1:5])] for e in self.entrants],
            "openings": [self.seed, book, self.openings.shuffled, self.openings.turns, self.openings.first],
            "length": [self.games_each, self.sprt],
            "adjudication": [self.max_moves, self.resignation, self.draw],
        }
        digests = (hashlib.sha256(json.dumps(part, sort_keys=True).encode()).hexdigest()[:8] for part in parts.values())
        return " ".join(f"{name}={digest}" for name, digest in zip(parts, digests, strict=True))


class Run(NamedTuple):
    """A match, and what may differ from one run of it to the next."""

    match: Match
    concurrency: int | None = None
    pgn_file: str | None = None
    json_file: str | None = None
    scheduler: str | None = None
    resume: bool = False
