"""The results so far."""

import math
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..openings.book import Book
from ..ratings import Rating, fit_ratings
from ..refereeing.game_text import FORFEITS
from ..schedule import Pairing, ScheduledGame
from ..settings import Match
from ..statistics import estimate, log_likelihood_ratio, score_interval, sprt_bounds
from .game_statistics import GameStatistics
from .repeats import Repeats, game_key

_HALF_POINTS = {"1-0": 2, "1/2-1/2": 1, "0-1": 0}
_FIGURES = ("elo", "elo_low", "elo_high", "los", "score_margin")
_RATING_KEYS = ("rating", "rating_low", "rating_high")


@dataclass
class Tally:
    """One engine's results. Each list of three counts losses, draws and wins."""

    as_white: list[int] = field(default_factory=lambda: [0] * 3)
    as_black: list[int] = field(default_factory=lambda: [0] * 3)
    distinct_games: list[int] = field(default_factory=lambda: [0] * 3)
    pairs: list[int] = field(default_factory=lambda: [0] * 5)
    """The distinct ones, by their half points."""
    forfeits: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> list[int]:
        return [white + black for white, black in zip(self.as_white, self.as_black, strict=True)]


def score_of(counts: list[int]) -> float | None:
    return (counts[2] + counts[1] / 2) / sum(counts) if any(counts) else None


class _Game(NamedTuple):
    scheduled: ScheduledGame
    white_points: int
    """In halves."""
    key: Hashable

    def points(self, entrant: int) -> int:
        return self.white_points if entrant == self.scheduled.white else 2 - self.white_points


class Standings:
    def __init__(self, match: Match, book: Book) -> None:
        self.match = match
        self.games = 0
        self.tallies = [Tally() for _ in match.entrants]
        """Each entrant's, against all the others."""
        self.pairings = {pairing: Tally() for pairing in match.schedule.pairings}
        """The first entrant's of each pairing, against the second."""
        self.decision: str | None = None
        """The hypothesis that the sequential test has accepted. Games that end later don't change it."""
        self.white_pairs = [0] * 5
        """The distinct pairs, by the half points that White scored in them."""
        self.repeated = 0
        """How many pairs the statistics leave out, or how many games if they count those."""
        has_books = any(entrant.config.book for entrant in match.entrants)
        self._book, self._has_books = book, has_books
        self._repeats = {pairing: Repeats(match.schedule, book.size, has_books=has_books) for pairing in self.pairings}
        self._half_pairs: dict[tuple[int, Pairing], _Game] = {}
        self.game_statistics = GameStatistics()

    @property
    def openings(self) -> str:
        """Completes "White, from ..."."""
        source, description = self.match.openings, self._book.description
        if source.file is None and source.turns is None and self.games and not self.game_statistics.has_opening_moves:
            description = "the start position, as no random opening fits"
        return description + " and the engines' books" * self._has_books

    def has_partner(self, scheduled: ScheduledGame) -> bool:
        """Whether this game would complete a pair."""
        return scheduled.pair in self._half_pairs

    @property
    def is_exhausted(self) -> bool:
        """Whether games are still to be played, but can be expected only to repeat earlier ones."""
        is_open = self.games < self.match.games and not self.decision
        return is_open and all(repeats.is_exhausted for repeats in self._repeats.values())

    def add(self, scheduled: ScheduledGame, result: str, termination: str, pgn: str) -> None:
        self.games += 1
        self.game_statistics.add(scheduled, pgn)
        game = _Game(scheduled, _HALF_POINTS[result], game_key(scheduled, pgn))
        self._add_game(game, termination)
        if partner := self._half_pairs.pop(scheduled.pair, None):
            self._add_pair(partner, game)
        else:
            self._half_pairs[scheduled.pair] = game
        if self.match.sprt and self.decision is None and (partner or not self.match.counts_pairs):
            (lower, upper), ratio = sprt_bounds(self.match.sprt), self.ratio()
            self.decision = "H1" if ratio >= upper else "H0" if ratio <= lower else None

    def _add_game(self, game: _Game, termination: str) -> None:
        is_new = self._repeats[game.scheduled.pairing].add_game(game.scheduled, game.key)
        self.repeated += not is_new and not self.match.counts_pairs
        for tally, entrant in self._tallies_of(game.scheduled.pairing):
            points = game.points(entrant)
            (tally.as_white if entrant == game.scheduled.white else tally.as_black)[points] += 1
            tally.distinct_games[points] += is_new
            if points == 0 and termination in FORFEITS:
                tally.forfeits[termination] += 1

    def _add_pair(self, first: _Game, second: _Game) -> None:
        pairing, shares_opening = first.scheduled.pairing, first.scheduled.opening == second.scheduled.opening
        if not self._repeats[pairing].add_pair(first.key, second.key, shares_opening=shares_opening):
            self.repeated += self.match.counts_pairs
            return
        self.white_pairs[first.white_points + second.white_points] += 1
        for tally, entrant in self._tallies_of(pairing):
            tally.pairs[first.points(entrant) + second.points(entrant)] += 1

    def _tallies_of(self, pairing: Pairing) -> list[tuple[Tally, int]]:
        """Those that a game of this pairing counts in, each with its entrant."""
        first, second = pairing
        return [(self.tallies[first], first), (self.pairings[pairing], first), (self.tallies[second], second)]

    def sample(self, tally: Tally) -> list[int]:
        """What the statistics are made from."""
        return tally.pairs if self.match.counts_pairs else tally.distinct_games

    def results_against(self, entrant: int, opponent: int) -> list[int]:
        """Its losses, draws and wins."""
        if (opponent, entrant) in self.pairings:
            return self.pairings[opponent, entrant].total[::-1]
        return self.pairings.get((entrant, opponent), Tally()).total

    def ratings(self) -> list[Rating | None]:
        """None for an entrant that hasn't played. A pairing that has no pair yet counts with its single games."""
        samples = {
            pairing: self.sample(tally) if any(tally.pairs) else tally.distinct_games
            for pairing, tally in self.pairings.items()
        }
        fitted = fit_ratings(len(self.tallies), samples, self.match.anchor)
        return [rating if any(tally.total) else None for rating, tally in zip(fitted, self.tallies, strict=True)]

    def ratio(self) -> float:
        return log_likelihood_ratio(self.sample(self.tallies[0]), self.match.sprt) if self.match.sprt else 0.0

    def summary(self) -> dict[str, Any]:
        """What `-json` writes."""
        match, names = self.match, [entrant.name for entrant in self.match.entrants]
        _, low, high = score_interval(self.white_pairs) or (None, None, None)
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
            "variant": match.spec.name,
            "games": self.games,
            "planned": match.games,
            "engines": [
                {"name": name} | self._describe(tally) | _describe_rating(rating)
                for name, tally, rating in zip(names, self.tallies, self.ratings(), strict=True)
            ],
            "pairings": [
                {"name": names[a], "opponent": names[b]} | self._describe(t) for (a, b), t in self.pairings.items()
            ],
            "sprt": sprt,
            "white": _counts(self.game_statistics.white)
            | {"openings": self.openings, "score_low": low, "score_high": high},
            "turns": self.game_statistics.lengths(),
            "endings": dict(self.game_statistics.endings.most_common()),
            "duplicates": self.game_statistics.duplicates,
            "repeats": self.game_statistics.repeats,
            "exhausted": self.is_exhausted,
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


def _describe_rating(rating: Rating | None) -> dict[str, Any]:
    return dict(zip(_RATING_KEYS, rating, strict=True)) if rating else dict.fromkeys(_RATING_KEYS)
