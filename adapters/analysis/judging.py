"""Judges a turn by the winning chance that it gave up. Every score here is from the side of the player who made it."""

from typing import Literal, NamedTuple

from heterodox.protocol.scores import LIKELY_WIN, Score

Grade = Literal["inaccuracy", "mistake", "blunder"]

LEAST_LOSS: dict[Grade, float] = {"inaccuracy": 0.05, "mistake": 0.10, "blunder": 0.15}
"""In expected points. Lichess's steps are twice these, on a scale from -1 to 1."""
NAGS: dict[Grade, int] = {"inaccuracy": 6, "mistake": 2, "blunder": 4}


class Judgement(NamedTuple):
    grade: Grade
    reason: str


def is_won(score: Score) -> bool:
    """Whether a win is forced, or likely to be."""
    return score > Score(cp=LIKELY_WIN)


def is_forced_loss(score: Score) -> bool:
    return score < Score(cp=-LIKELY_WIN)


def is_lost(score: Score) -> bool:
    """Whether too little is left to give up even an inaccuracy's worth."""
    return score.expectation < LEAST_LOSS["inaccuracy"]


def judge(best: Score, played: Score) -> Judgement | None:
    """None if the turn that was played is not to blame."""
    if is_lost(best):
        return None
    if is_forced_loss(played):
        return Judgement(
            "blunder", "it misses a forced win, and allows one" if is_won(best) else "it allows a forced win"
        )
    if is_won(best) and not is_won(played):
        return Judgement("blunder", "it misses a forced win")
    for grade, least in reversed(LEAST_LOSS.items()):
        if best.expectation - played.expectation >= least:
            return Judgement(grade, f"it leaves a chance of {played.expectation:.0%} instead of {best.expectation:.0%}")
    return None
