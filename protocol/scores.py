"""Scores that can be compared, turned round and shown."""

import functools
from dataclasses import dataclass

import chess

from heterodox.engine.evaluation.chances import expected_score

LIKELY_WIN = 19_000
"""A `cp` beyond this is a win that rests on moves that were not searched."""
WON = 100_000
"""A row's score for a game that White has won. A forced win in N turns is N less."""


@functools.total_ordering
@dataclass(frozen=True)
class Score:
    """What a position is worth to the side to move. Exactly one of the fields is None. A greater score is better."""

    cp: int | None = None
    """In centipawns."""
    mate: int | None = None
    """The mover's turns to a forced win. It is negative for a forced loss, and 0 if the game is lost already."""

    def __post_init__(self) -> None:
        if (self.cp is None) == (self.mate is None):
            raise ValueError("a score has either cp or mate")

    @property
    def expectation(self) -> float:
        """The points that the mover can expect, from 0 to 1."""
        if self.cp is None:
            return float(self > Score(cp=0))
        return expected_score(self.cp)

    def __lt__(self, other: "Score") -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def _rank(self) -> tuple[int, int]:
        if self.mate is None:
            return 0, self.cp or 0
        return 1 if self.mate > 0 else -1, -self.mate

    def __str__(self) -> str:
        return f"#{self.mate}" if self.cp is None else f"{self.cp / 100:+.2f}"


def one_number(score: Score, mover: chess.Color) -> int:
    """As the rows of `analyse` and `eval` give it: from White's side."""
    cp, mate = score.cp, score.mate
    own = (cp or 0) if mate is None else (WON if mate > 0 else -WON) - mate
    return own if mover == chess.WHITE else -own
