"""The keys of the games of series, and the rules of the built-in ones."""

from dataclasses import dataclass
from typing import Annotated

from ..rules import Rules, list_of, one_of, whole_number

LONGEST_SERIES = 1000
MOST_LENGTHS = 100
"""In each of the two lists."""
MOST_QUIET_SERIES = 1000
"""The engine remembers a few more turns than this, to find repetitions."""

DEEDS = {"check": "give check", "capture": "capture", "promotion": "promote"}
"""What a move may do that has a rule of its own: each one's key, and its verb."""

_LENGTH = whole_number(1, LONGEST_SERIES)
_FREE_OR_NOT = one_of("free", "ends", "last")


@dataclass(frozen=True)
class SeriesRules(Rules):
    first_lengths: Annotated[tuple[int, ...], list_of(_LENGTH, 0, MOST_LENGTHS)] = ()
    lengths: Annotated[tuple[int, ...], list_of(_LENGTH, 1, MOST_LENGTHS)] = (1,)
    growth: Annotated[int, whole_number(0, LONGEST_SERIES)] = 1
    check: Annotated[str, one_of("ends", "last")] = "ends"
    capture: Annotated[str, _FREE_OR_NOT] = "free"
    promotion: Annotated[str, _FREE_OR_NOT] = "free"
    en_passant: Annotated[str, one_of("first", "run")] = "first"
    quiet_series: Annotated[int, whole_number(1, MOST_QUIET_SERIES)] = 10

    def length_of(self, number: int) -> int:
        """The first series has the number 1."""
        if 0 < number <= len(self.first_lengths):
            return self.first_lengths[number - 1]
        cycles, place = divmod(number - 1 - len(self.first_lengths), len(self.lengths))
        return self.lengths[place] + cycles * self.growth

    def place_of(self, number: int) -> int:
        """Among the first lengths and then the cycle's, counted from 0."""
        first = len(self.first_lengths)
        return number - 1 if number <= first else first + (number - 1 - first) % len(self.lengths)

    @property
    def number_is_length(self) -> bool:
        return (self.first_lengths, self.lengths, self.growth) == ((), (1,), 1)

    def deeds_with(self, value: str) -> list[str]:
        """Those of `DEEDS` whose rule is `ends`, or `last`."""
        return [deed for deed in DEEDS if getattr(self, deed) == value]


SCOTTISH = SeriesRules()
AUSSIE = SeriesRules(capture="ends")
ITALIAN = SeriesRules(check="last")
MARSEILLAIS = SeriesRules(first_lengths=(1,), lengths=(2,), growth=0, en_passant="run", quiet_series=100)
