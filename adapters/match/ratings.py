"""Ratings from one fit to the results of all pairings, in the logistic model that Elo is based on.

A strength is a rating in natural units: a lead of `x` scores 1 / (1 + exp(-x)).
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .schedule import Pairing
from .settings import Anchor
from .statistics import Z_95

_ELO_PER_STRENGTH = 400 / math.log(10)
_LONGEST_STEP = 0.5  # a step of Newton's method that is no longer than this always gains
_MOST_STEPS, _CLOSE_ENOUGH = 500, 1e-9

Matrix = list[list[float]]


class Rating(NamedTuple):
    """`low` and `high` bound the 95% interval of its distance from the anchor, or else from the mean."""

    elo: float
    low: float
    high: float


class _Link(NamedTuple):
    """A pairing, with the results of its first entrant."""

    first: int
    second: int
    counts: Sequence[int]
    """By the half points scored: in single games, or in pairs."""
    prior: float
    """The drawn games that are added, so that a score of 0 has a finite rating. An entrant gets about one in all."""

    @property
    def games_per_result(self) -> int:
        return (len(self.counts) - 1) // 2

    @property
    def games(self) -> float:
        return self.games_per_result * sum(self.counts) + self.prior

    @property
    def points(self) -> float:
        return (sum(halves * count for halves, count in enumerate(self.counts)) + self.prior) / 2

    def expected_score(self, strengths: Sequence[float]) -> float:
        return (1 + math.tanh((strengths[self.first] - strengths[self.second]) / 2)) / 2

    def variance(self, score: float) -> float:
        """Of its points, as observed around the fitted `score`. Draws and paired openings make it smaller.

        A few results may all be alike by chance, so the prior counts here as a win and a loss.
        """
        expected = self.games_per_result * score
        observed = sum(count * (halves / 2 - expected) ** 2 for halves, count in enumerate(self.counts))
        return observed + self.prior * (score**2 + (1 - score) ** 2)


def fit_ratings(entrants: int, results: Mapping[Pairing, Sequence[int]], anchor: Anchor | None) -> list[Rating]:
    """`results` has counts as in `statistics` for pairings that join all entrants. With no anchor, the mean is 0."""
    opponents = Counter(entrant for pairing in results for entrant in pairing)
    links = [_Link(a, b, counts, (1 / opponents[a] + 1 / opponents[b]) / 2) for (a, b), counts in results.items()]
    strengths = _likeliest_strengths(entrants, links)
    responses = _inverse_information(links, strengths)
    variances = [link.variance(link.expected_score(strengths)) for link in links]

    def relative(values: Sequence[float]) -> list[float]:
        origin = values[anchor.entrant] if anchor else sum(values) / entrants
        return [value - origin for value in values]

    # One more point for a link's first entrant would move each strength by so much.
    shifts = [relative([row[link.first] - row[link.second] for row in responses]) for link in links]
    ratings = []
    for entrant, strength in enumerate(relative(strengths)):
        error = math.sqrt(sum(shift[entrant] ** 2 * each for shift, each in zip(shifts, variances, strict=True)))
        elo, margin = (anchor.elo if anchor else 0) + strength * _ELO_PER_STRENGTH, Z_95 * error * _ELO_PER_STRENGTH
        ratings.append(Rating(elo, elo - margin, elo + margin))
    return ratings


def _likeliest_strengths(entrants: int, links: list[_Link]) -> list[float]:
    """Those at which each entrant is expected to score the points that it has."""
    strengths = [0.0] * entrants
    for _ in range(_MOST_STEPS):
        surplus = [0.0] * entrants
        for link in links:
            points = link.points - link.games * link.expected_score(strengths)
            surplus[link.first] += points
            surplus[link.second] -= points
        rows = _inverse_information(links, strengths)
        steps = [sum(weight * points for weight, points in zip(row, surplus, strict=True)) for row in rows]
        longest = max(map(abs, steps))
        if longest < _CLOSE_ENOUGH:
            break
        scale = min(1, _LONGEST_STEP / longest)
        strengths = [strength + scale * step for strength, step in zip(strengths, steps, strict=True)]
    return strengths


def _inverse_information(links: list[_Link], strengths: Sequence[float]) -> Matrix:
    """How far each strength moves for one more point of each entrant, while the points' sum stays the same."""
    # Results show only differences. The ones hold the mean still, which makes the matrix regular.
    information = [[1.0] * len(strengths) for _ in strengths]
    for link in links:
        score = link.expected_score(strengths)
        weight = link.games * score * (1 - score)
        for own, other in ((link.first, link.second), (link.second, link.first)):
            information[own][own] += weight
            information[own][other] -= weight
    return _inverse(information)


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss and Jordan. A positive definite matrix needs no exchange of rows."""
    size = len(matrix)
    rows = [row + [float(column == place) for column in range(size)] for place, row in enumerate(matrix)]
    for place in range(size):
        pivot = [value / rows[place][place] for value in rows[place]]
        rows = [[value - row[place] * each for value, each in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[size:] for row in rows]
