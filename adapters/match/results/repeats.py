"""Tells new games from repeated ones, which are no evidence, and says when no new one is to be expected."""

import hashlib
import math
from collections.abc import Hashable

from ..refereeing.game_text import move_words, split_game
from ..schedule import Schedule, ScheduledGame

# How many games in a row must be repeats. Engines that have never varied need only confirm that they don't.
_REPEATS_IF_DETERMINISTIC = 8
_REPEATS_IF_RANDOM = 100
_REPEATS_PER_DISTINCT_GAME = 5  # a game that is as likely as the others is then missed less than one time in 100


def game_key(scheduled: ScheduledGame, pgn: str) -> Hashable:
    """Equal for games with the same White, start, moves and result. The start's counters don't tell games apart."""
    tags, movetext = split_game(pgn)
    start = [field for field in tags.get("FEN", "").split() if not field.isdigit()]
    return scheduled.white, hashlib.sha256(" ".join(start + move_words(movetext)).encode()).digest()


class Repeats:
    """Of one pairing."""

    def __init__(self, schedule: Schedule, openings: int | None, *, has_books: bool) -> None:
        """`openings` is how many there are before they come again, or None if they are random, as books' moves are."""
        self._cycle = None if openings is None else math.lcm(2, openings * schedule.games_per_opening)
        """After so many games, each opening comes again with the same colours."""
        self._first_in_cycle: dict[int, Hashable] = {}
        self._is_deterministic = openings is not None and not has_books
        self._games: set[Hashable] = set()
        self._pairs: set[frozenset[Hashable]] = set()
        self._paired_games: set[Hashable] = set()
        self._in_a_row = 0

    def add_game(self, scheduled: ScheduledGame, key: Hashable) -> bool:
        """Whether it is new."""
        if self._cycle and self._first_in_cycle.setdefault(scheduled.meeting % self._cycle, key) != key:
            self._is_deterministic = False
        is_new = key not in self._games
        self._games.add(key)
        self._in_a_row = 0 if is_new else self._in_a_row + 1
        return is_new

    def add_pair(self, first: Hashable, second: Hashable, *, shares_opening: bool) -> bool:
        """Whether it is new. Games from two openings can meet in many pairs, so there both must be."""
        pair = frozenset((first, second))
        is_new = pair not in self._pairs if shares_opening else pair.isdisjoint(self._paired_games)
        if is_new:
            self._pairs.add(pair)
            self._paired_games |= pair
        return is_new

    @property
    def is_exhausted(self) -> bool:
        if self._cycle and len(self._first_in_cycle) < self._cycle:
            return False
        if self._is_deterministic:
            return self._in_a_row >= _REPEATS_IF_DETERMINISTIC
        return self._in_a_row >= max(_REPEATS_IF_RANDOM, _REPEATS_PER_DISTINCT_GAME * len(self._games))
