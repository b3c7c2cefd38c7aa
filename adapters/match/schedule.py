"""Who plays whom, with which colours and from which opening."""

import itertools
from typing import NamedTuple

Pairing = tuple[int, int]
"""Two indexes of entrants, the lower first."""


class ScheduledGame(NamedTuple):
    """One game of the schedule. `white` and `black` index the entrants."""

    number: int
    opening: int
    white: int
    black: int
    meeting: int
    """How many games these two have before it."""

    @property
    def pairing(self) -> Pairing:
        return min(self.white, self.black), max(self.white, self.black)

    @property
    def pair(self) -> tuple[int, Pairing]:
        """What it has in common with its partner: as a rule, the game in which the colours are swapped."""
        return self.meeting // 2, self.pairing


class Schedule(NamedTuple):
    """All but the match's length. Each pairing plays two games before the next pairing has its turn."""

    pairings: tuple[Pairing, ...]
    swaps_colours: bool = True
    is_reversed: bool = False
    """Whether the second of a pairing begins with White."""
    games_per_opening: int = 2
    shares_openings: bool = True
    """Whether all pairings play the same openings."""

    def game(self, number: int, games_each: int) -> ScheduledGame:
        """Games count from 1."""
        lap, place = divmod(number - 1, 2 * len(self.pairings))
        index, half = (place, 0) if 2 * lap + 1 == games_each else divmod(place, 2)
        meeting = 2 * lap + half
        opening = meeting // self.games_per_opening
        if not self.shares_openings:
            opening = opening * len(self.pairings) + index
        white, black = self.pairings[index]
        if (self.swaps_colours and half == 1) != self.is_reversed:
            white, black = black, white
        return ScheduledGame(number, opening, white, black, meeting)

    def renumber(self, scheduled: ScheduledGame, games_each: int) -> ScheduledGame:
        """The same game in a longer match. Its number changes if it was in a last lap of single games."""
        lap, half = divmod(scheduled.meeting, 2)
        index = self.pairings.index(scheduled.pairing)
        place = index if 2 * lap + 1 == games_each else 2 * index + half
        return scheduled._replace(number=2 * lap * len(self.pairings) + place + 1)


def round_robin(entrants: int) -> tuple[Pairing, ...]:
    return tuple(itertools.combinations(range(entrants), 2))


def pyramid(entrants: int) -> tuple[Pairing, ...]:
    return tuple((earlier, later) for later in range(entrants) for earlier in range(later))


def gauntlet(entrants: int, seeds: int) -> tuple[Pairing, ...]:
    return tuple(itertools.product(range(seeds), range(seeds, entrants)))
