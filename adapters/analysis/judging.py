"""Judges a turn by the winning chance that it gave up. Every score here is from the side of the player who made it."""

from typing import Literal, NamedTuple

from heterodox.protocol.scores import LIKELY_WIN, Score

Grade = Literal["inaccuracy", "mistake", "blunder"]

LEAST_LOSS: dict[Grade, float] = {"inaccuracy": 0.05, "mistake": 0.10, "blunder": 0.15}
"""In expected points. Lichess's steps are twice these, on a scale from -1 to 1."""
NAGS: dict[Grade, int] = {"inaccuracy": 6, "mistake": 2, "blunder": 4}

_LEAD_THAT_SOFTENS: dict[Grade, int] = {"inaccuracy": 999, "mistake": 700}
"""As on Lichess, a missed or allowed win is less than a blunder if the winner leads by more than this without it."""
_HOPELESS_LEAD = 3000
"""The engine gives an ending that is known to be won more than this, however far off the mate is."""

# How far a search of `_ERROR_NODES` may be from a much deeper one: so many centipawns, and a share of the lead, which
# tends to grow with depth. Ten times the nodes halve it. `benchmarks/reviews.py` shows what these achieve.
_ERROR, _SERIES_ERROR = 15, 300
_LEAD_GROWTH, _LEAD_SHRINKAGE = 0.6, 0.2
_ERROR_NODES, _ERROR_DECAY = 300_000, 0.3


class Judgement(NamedTuple):
    grade: Grade
    reason: str


def is_forced_win(score: Score) -> bool:
    """Proved, or likely to be."""
    return score > Score(cp=LIKELY_WIN)


def is_forced_loss(score: Score) -> bool:
    return score < Score(cp=-LIKELY_WIN)


def is_won(score: Score) -> bool:
    """Whether a win is beyond doubt, even if the engine hasn't seen its end."""
    return score > Score(cp=_HOPELESS_LEAD)


def is_lost(score: Score) -> bool:
    return score < Score(cp=-_HOPELESS_LEAD)


def judge(best: Score, played: Score) -> Judgement | None:
    """None if the turn is not to blame."""
    if is_lost(best) or is_won(played):
        return None
    if is_forced_loss(played):
        if is_forced_win(best):
            return Judgement("blunder", "it misses a forced win, and allows one")
        return Judgement(_grade_by_lead(-(best.cp or 0)), "it allows a forced win")
    if is_forced_win(best):
        lead = played.cp or 0
        # Whoever still leads may have a win that is only too long to be seen.
        reason = "it misses a forced win" if lead <= 0 else f"it passes up a quick win, and leaves {_chance(played)}"
        return Judgement(_grade_by_lead(lead), reason)
    loss = best.expectation - played.expectation
    for grade, least in reversed(LEAST_LOSS.items()):
        if loss >= least:
            return Judgement(grade, f"it leaves {_chance(played)} instead of {best.expectation:.0%}")
    return None


def is_blunder(best: Score, played: Score) -> bool:
    judgement = judge(best, played)
    return judgement is not None and judgement.grade == "blunder"


def is_beyond_doubt(best: Score, played: Score, nodes: float, *, has_series: bool) -> bool:
    """Whether the turn is still to blame if searches of so many nodes have both erred against it, as they often do."""
    scale = (_ERROR_NODES / nodes) ** _ERROR_DECAY
    is_forced = is_forced_win(best) or is_forced_loss(played)

    def shifted(score: Score, sign: int) -> Score:
        if score.cp is None or abs(score.cp) > LIKELY_WIN:
            return score
        may_grow = sign * score.cp > 0 and not is_forced  # beside a forced win, a lead only decides the grade
        share = _LEAD_GROWTH if may_grow else _LEAD_SHRINKAGE
        error = (_SERIES_ERROR if has_series else _ERROR) + share * abs(score.cp)
        return Score(cp=max(-LIKELY_WIN, min(score.cp + round(sign * scale * error), LIKELY_WIN)))

    return judge(shifted(best, -1), shifted(played, 1)) is not None


def is_suspect(best: Score, played: Score) -> bool:
    """Whether a turn deserves a deeper look. One that gives up half an inaccuracy may prove to be a blunder."""
    return bool(judge(best, played)) or best.expectation - played.expectation >= LEAST_LOSS["inaccuracy"] / 2


def _grade_by_lead(lead: int) -> Grade:
    return next((grade for grade, least in _LEAD_THAT_SOFTENS.items() if lead > least), "blunder")


def _chance(score: Score) -> str:
    return f"a chance of {score.expectation:.0%}"
