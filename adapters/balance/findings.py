"""What a study has found so far, and the statistics of its games. A game that comes again counts once."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from heterodox.protocol.selfplay import EngineSetup

from ..match.statistics import Estimate, estimate, score_interval
from .first_turns import EvenTurns
from .forced_wins import Proofs
from .games import PlayedGame

_IMAGINED_GAMES = 2
"""So many wins and losses are added for an interval, as by Agresti and Coull, so that it holds for a clean sweep."""
_PAIR_RESULTS = 5


class Interval(NamedTuple):
    """A score from 0 to 1, and the bounds of its 95% interval."""

    score: float
    low: float
    high: float


@dataclass
class Level:
    """The games at one strength."""

    nodes: int
    played: int = 0
    """With those that came again."""
    _games: dict[tuple[str, tuple[str, ...]], PlayedGame] = field(default_factory=dict)

    def add(self, games: list[PlayedGame]) -> None:
        self.played += len(games)
        for game in games:
            self._games.setdefault((game.start, game.turns), game)

    @property
    def games(self) -> list[PlayedGame]:
        return list(self._games.values())

    def results(self) -> tuple[int, int, int]:
        """White's losses, draws and wins."""
        counts = Counter(game.white_half_points for game in self._games.values())
        return counts[0], counts[1], counts[2]

    def white_score(self) -> Interval | None:
        losses, draws, wins = self.results()
        widened = score_interval([losses + _IMAGINED_GAMES, draws, wins + _IMAGINED_GAMES])
        if not (self._games and widened):
            return None
        score = (wins + draws / 2) / len(self._games)
        return Interval(score, min(widened[1], score), max(widened[2], score))

    def draw_share(self) -> float:
        return self.results()[1] / len(self._games)

    def lengths(self) -> list[int]:
        """In turns of either side, shortest first."""
        return sorted(len(game.turns) for game in self._games.values())

    def endings(self) -> dict[str, int]:
        return dict(Counter(game.reason for game in self._games.values()).most_common())

    def mean_legal_moves(self) -> float | None:
        counts = [count for game in self._games.values() for count in game.legal_moves]
        return statistics.fmean(counts) if counts else None

    def moves_per_turn(self) -> float:
        return sum(game.moves for game in self._games.values()) / sum(self.lengths())

    def typical_game(self) -> PlayedGame:
        """Of those with the most common result, the one of middling length."""
        results = self.results()
        alike = [game for game in self._games.values() if game.white_half_points == results.index(max(results))]
        return sorted(alike, key=lambda game: len(game.turns))[len(alike) // 2]


@dataclass
class Doubling:
    """Pairs of games between a player and one with half of its nodes."""

    nodes: int
    _pairs: set[tuple[PlayedGame, PlayedGame]] = field(default_factory=set)

    def add(self, games: list[PlayedGame]) -> None:
        plain = [game._replace(legal_moves=()) for game in games]
        self._pairs.update(zip(plain[::2], plain[1::2], strict=True))

    @property
    def games(self) -> int:
        return 2 * len(self._pairs)

    def gain(self) -> Estimate | None:
        counts = Counter(first.white_half_points + 2 - second.white_half_points for first, second in self._pairs)
        return estimate([counts[half_points] for half_points in range(_PAIR_RESULTS)])


@dataclass
class Findings:
    setup: EngineSetup
    position: str | None
    levels: list[Level]
    """The weakest first."""
    doubling: Doubling
    proofs: Proofs | None = None
    even_turns: EvenTurns | None = None

    @property
    def played_levels(self) -> list[Level]:
        return [level for level in self.levels if level.games]

    @property
    def strongest(self) -> Level | None:
        """Of those that have games."""
        return next(reversed(self.played_levels), None)

    @property
    def games(self) -> int:
        return sum(len(level.games) for level in self.levels) + self.doubling.games
