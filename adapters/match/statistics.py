"""Elo, its error and the sequential test.

The two games of a pair share an opening, so they aren't independent. `counts` has the pairs that scored 0, 1/2, 1,
3/2 and 2 points; or, where pairs aren't wanted, the games that were lost, drawn and won.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .settings import Sprt

Z_95 = 1.959963984540054
# A result that has not occurred must still be possible, or a run of wins would fit no hypothesis.
_PRIOR = 1e-3
_NORMALIZED_ELO_PER_DEVIATION = 800 / math.log(10)
_BISECTIONS, _MOST_REFITS, _CLOSE_ENOUGH = 48, 100, 1e-9


class Estimate(NamedTuple):
    """`low` and `high` bound the 95% interval. An Elo figure is infinite at a score of 0 or 1."""

    elo: float
    low: float
    high: float
    superiority: float
    score_margin: float


def elo_of(score: float) -> float:
    return -math.inf if score <= 0 else math.inf if score >= 1 else 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def _scores(counts: Sequence[float]) -> list[float]:
    return [place / (len(counts) - 1) for place in range(len(counts))]


def _mean_and_deviation(counts: Sequence[float]) -> tuple[float, float]:
    weighted = list(zip(counts, _scores(counts), strict=True))
    mean = sum(n * score for n, score in weighted) / sum(counts)
    return mean, math.sqrt(sum(n * (score - mean) ** 2 for n, score in weighted) / sum(counts))


def estimate(counts: Sequence[int]) -> Estimate | None:
    if not any(counts):
        return None
    mean, deviation = _mean_and_deviation(counts)
    error = deviation / math.sqrt(sum(counts))
    if error == 0:
        # Results that are all alike say nothing about the spread, so they are judged by the sign test.
        lead = 0 if mean == 0.5 else math.copysign(math.sqrt(sum(counts)), mean - 0.5)
        return Estimate(elo_of(mean), -math.inf, math.inf, _normal_share_below(lead), math.inf)
    margin, superiority = Z_95 * error, _normal_share_below((mean - 0.5) / error)
    return Estimate(elo_of(mean), elo_of(mean - margin), elo_of(mean + margin), superiority, margin)


def score_interval(counts: Sequence[int]) -> tuple[float, float, float] | None:
    """The score from 0 to 1, and the bounds of its 95% interval."""
    if not (found := estimate(counts)):
        return None
    mean, _ = _mean_and_deviation(counts)
    return mean, max(0.0, mean - found.score_margin), min(1.0, mean + found.score_margin)


def _normal_share_below(deviations: float) -> float:
    return (1 + math.erf(deviations / math.sqrt(2))) / 2


def sprt_bounds(sprt: Sprt) -> tuple[float, float]:
    return math.log(sprt.beta / (1 - sprt.alpha)), math.log((1 - sprt.beta) / sprt.alpha)


def log_likelihood_ratio(counts: Sequence[int], sprt: Sprt) -> float:
    """The generalized ratio: each hypothesis is the likeliest distribution of results that has its Elo."""
    if not any(counts):
        return 0.0
    observed = [n or _PRIOR for n in counts]
    fit = _fit_normalized if sprt.model == "normalized" else _fit_logistic
    fits = zip(observed, fit(observed, sprt.elo0), fit(observed, sprt.elo1), strict=True)
    return sum(n * math.log(under_h1 / under_h0) for n, under_h0, under_h1 in fits)


def _fit_logistic(counts: Sequence[float], elo: float) -> list[float]:
    return _fit(counts, [score - score_of(elo) for score in _scores(counts)])


def _fit_normalized(counts: Sequence[float], elo: float) -> list[float]:
    """Normalized Elo fixes the lead in standard deviations of one game.

    That is not linear in the shares. So it is made linear around the last fit, again and again, beginning with wins
    and losses that have just that lead.
    """
    games = (len(counts) - 1) // 2
    lead = elo / _NORMALIZED_ELO_PER_DEVIATION * math.sqrt(games)
    mean = (1 + lead / math.hypot(1, lead)) / 2
    deviation = math.sqrt(mean * (1 - mean))
    for _ in range(_MOST_REFITS):
        gaps = [score - 0.5 - lead * (deviation + (score - mean) ** 2 / deviation) / 2 for score in _scores(counts)]
        shares, before = _fit(counts, gaps), (mean, deviation)
        mean, deviation = _mean_and_deviation(shares)
        if math.dist(before, (mean, deviation)) < _CLOSE_ENOUGH:
            break
    return shares


def _fit(counts: Sequence[float], gaps: Sequence[float]) -> list[float]:
    """The likeliest shares under which the mean of `gaps` is zero.

    By Lagrange's method it divides each observed share by 1 + t * gap, for the t that gives that mean.
    """
    weighted = list(zip(counts, gaps, strict=True))
    low, high = -1 / max(gaps), -1 / min(gaps)
    for _ in range(_BISECTIONS):
        t = (low + high) / 2
        if sum(n * gap / (1 + t * gap) for n, gap in weighted) > 0:
            low = t
        else:
            high = t
    return [n / (1 + t * gap) / sum(counts) for n, gap in weighted]
