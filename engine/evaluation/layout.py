"""How a game's features are laid out in bits, and which row of the network's first layer each bit has."""

import itertools
from typing import NamedTuple

WORD_BITS = 64


class Plane(NamedTuple):
    """A rectangle of features, such as the squares where White has a knight. It begins at a word's first bit."""

    name: str
    files: int
    ranks: int = 1
    stride: int = 0
    """The bits from one rank to the next, if they are not `files`."""
    first: int = 0
    """The bit of the first file and rank."""
    words: int = 1
    turns: bool = True
    """Whether it turns with the board. A plane of other facts doesn't."""

    @property
    def size(self) -> int:
        return self.files * self.ranks


def facts(name: str, count: int = WORD_BITS) -> Plane:
    return Plane(name, count, words=-(-count // WORD_BITS), turns=False)


class Layout(NamedTuple):
    """The bits are White's `owned` planes, then Black's, then the `shared` ones.

    The rows are the viewer's own planes, then the opponent's, then the shared ones.
    """

    name: str
    """A network is for one layout, so a change to any feature's meaning needs a new name."""
    owned: tuple[Plane, ...]
    shared: tuple[Plane, ...] = ()
    buckets: int = 1
    """How many output layers there are to choose among."""
    most_active: int = WORD_BITS
    """The most bits that any position sets. The trainer keeps their sum from overflowing."""
    earlier_name: str = ""
    """Of a layout that had one plane for each run of equal planes. Its networks still serve."""

    @property
    def planes(self) -> tuple[Plane, ...]:
        return self.owned + self.owned + self.shared

    @property
    def words(self) -> int:
        return sum(plane.words for plane in self.planes)

    @property
    def rows(self) -> int:
        return sum(plane.size for plane in self.planes)

    def earlier_rows(self) -> list[int]:
        """For each row, the earlier layout's row that stood for it."""
        rows, first = list[int](), 0
        for plane, run in itertools.groupby(self.planes):
            for _ in run:
                rows += range(first, first + plane.size)
            first += plane.size
        return rows
