"""Elo, its error and the sequential test, all from pairs of games.

The two games of a pair share an opening, so they aren't independent. `pairs` counts those that scored 0, 1/2, 1,
3/2 and 2 points.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .settings import Sprt

_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_Z_95 = 1.959963984540054
# A result that has not occurred must still be possible, or a run of wins would fit no hypothesis.
_PRIOR = 1e-3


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


def estimate(pairs: Sequence[int]) -> Estimate | None:
    count = sum(pairs)
    if count == 0:
        return None
    mean = sum(n * score for n, score in zip(pairs, _SCORES, strict=True)) / count
    error = math.sqrt(sum(n * (score - mean) ** 2 for n, score in zip(pairs, _SCORES, strict=True))) / count
    if error == 0:  # pairs that all ended alike say nothing about the spread
        return Estimate(elo_of(mean), -math.inf, math.inf, 0.5 if mean == 0.5 else float(mean > 0.5), math.inf)
    margin, superiority = _Z_95 * error, (1 + math.erf((mean - 0.5) / error / math.sqrt(2))) / 2
    return Estimate(elo_of(mean), elo_of(mean - margin), elo_of(mean + margin), superiority, margin)


def sprt_bounds(sprt: Sprt) -> tuple[float, float]:
    return math.log(sprt.beta / (1 - sprt.alpha)), math.log((1 - sprt.beta) / sprt.alpha)


def log_likelihood_ratio(pairs: Sequence[int], sprt: Sprt) -> float:
    """The generalized ratio: each hypothesis is the likeliest distribution of pairs that has its Elo."""
    if not any(pairs):
        return 0.0
    counts = [n or _PRIOR for n in pairs]
    return _best_fit(counts, score_of(sprt.elo1)) - _best_fit(counts, score_of(sprt.elo0))


def _best_fit(counts: Sequence[float], mean: float) -> float:
    """The greatest log likelihood, less a constant, of a distribution with this mean.

    By Lagrange's method it divides each observed share by 1 + t * (score - mean), for the t that gives the mean.
    """
    gaps = [score - mean for score in _SCORES]
    low, high = -1 / gaps[-1], -1 / gaps[0]
    for _ in range(48):
        t = (low + high) / 2
        if sum(n * gap / (1 + t * gap) for n, gap in zip(counts, gaps, strict=True)) > 0:
            low = t
        else:
            high = t
    return -sum(n * math.log(1 + t * gap) for n, gap in zip(counts, gaps, strict=True))
