"""The results so far."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from .census import Census
from .referee import FORFEITS
from .schedule import Fixture, Pairing
from .settings import Match
from .statistics import estimate, log_likelihood_ratio, sprt_bounds

_HALF_POINTS = {"1-0": 2, "1/2-1/2": 1, "0-1": 0}
_FIGURES = ("elo", "elo_low", "elo_high", "los", "score_margin")


@dataclass
class Tally:
    """One engine's results. Each list of three counts losses, draws and wins."""

    as_white: list[int] = field(default_factory=lambda: [0] * 3)
    as_black: list[int] = field(default_factory=lambda: [0] * 3)
    pairs: list[int] = field(default_factory=lambda: [0] * 5)
    forfeits: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> list[int]:
        return [white + black for white, black in zip(self.as_white, self.as_black, strict=True)]


def score_of(counts: list[int]) -> float | None:
    return (counts[2] + counts[1] / 2) / sum(counts) if any(counts) else None


class Standings:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.games = 0
        self.tallies = [Tally() for _ in match.entrants]
        """Each entrant's, against all the others."""
        self.duels = {pairing: Tally() for pairing in match.schedule.pairings}
        """The first entrant's of each pairing, against the second."""
        self.decision: str | None = None
        """The hypothesis that the sequential test has accepted. Games that end later don't change it."""
        self._half_pairs: dict[tuple[int, Pairing], int] = {}
        self.census = Census()

    def has_partner(self, fixture: Fixture) -> bool:
        """Whether this game would complete a pair."""
        return fixture.pair in self._half_pairs

    def add(self, fixture: Fixture, result: str, termination: str) -> None:
        self.games += 1
        first, second = fixture.pairing
        points = _HALF_POINTS[result] if fixture.white == first else 2 - _HALF_POINTS[result]
        earlier = self._half_pairs.pop(fixture.pair, None)
        if earlier is None:
            self._half_pairs[fixture.pair] = points
        for tally, index in (
            (self.tallies[first], first),
            (self.duels[first, second], first),
            (self.tallies[second], second),
        ):
            own = points if index == first else 2 - points
            (tally.as_white if index == fixture.white else tally.as_black)[own] += 1
            if earlier is not None:
                tally.pairs[own + (earlier if index == first else 2 - earlier)] += 1
            if own == 0 and termination in FORFEITS:
                tally.forfeits[termination] += 1
        if self.match.sprt and self.decision is None and (earlier is not None or not self.match.counts_pairs):
            (lower, upper), ratio = sprt_bounds(self.match.sprt), self.ratio()
            self.decision = "H1" if ratio >= upper else "H0" if ratio <= lower else None

    def sample(self, tally: Tally) -> list[int]:
        """What the statistics are made from."""
        return tally.pairs if self.match.counts_pairs else tally.total

    def ratio(self) -> float:
        return log_likelihood_ratio(self.sample(self.tallies[0]), self.match.sprt) if self.match.sprt else 0.0

    def summary(self) -> dict[str, Any]:
        """What `-json` writes."""
        match, names = self.match, [entrant.name for entrant in self.match.entrants]
        sprt = None
        if match.sprt:
            lower, upper = sprt_bounds(match.sprt)
            sprt = match.sprt._asdict() | {
                "llr": self.ratio(),
                "lower": lower,
                "upper": upper,
                "accepted": self.decision,
            }
        return {
            "variant": match.variant,
            "games": self.games,
            "planned": match.games,
            "engines": [{"name": name} | self._describe(t) for name, t in zip(names, self.tallies, strict=True)],
            "pairings": [
                {"name": names[a], "opponent": names[b]} | self._describe(t) for (a, b), t in self.duels.items()
            ],
            "sprt": sprt,
            "white": _counts(self.census.white),
            "turns": self.census.lengths(),
            "endings": dict(self.census.endings.most_common()),
            "duplicates": self.census.duplicates,
            "repeats": self.census.repeats,
        }

    def _describe(self, tally: Tally) -> dict[str, Any]:
        figures = zip(_FIGURES, estimate(self.sample(tally)) or [math.nan] * len(_FIGURES), strict=True)
        return (
            _counts(tally.total)
            | {"white": _counts(tally.as_white), "black": _counts(tally.as_black), "pentanomial": tally.pairs}
            | {name: value if math.isfinite(value) else None for name, value in figures}
            | {"forfeits": dict(tally.forfeits)}
        )


def _counts(counts: list[int]) -> dict[str, Any]:
    return {"wins": counts[2], "draws": counts[1], "losses": counts[0], "score": score_of(counts)}
