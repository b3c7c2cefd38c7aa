"""A description of a position for drawing, in terms that need no knowledge of the game.

Only keys and shared values are frozen: a frozen dataclass takes twice as long to define, and the daemon's start pays.
"""

import functools
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Piece:
    """`kind` is a chess piece's name, `stone`, or a piece of its spec's `Art`. `symbol` is its letter in a diagram."""

    kind: str
    side: str | None
    symbol: str


@dataclass(frozen=True)
class Mark:
    """What makes a square special: a mark of its spec's `Art`. A `cage` is a square that itself moves."""

    kind: str
    side: str | None = None


@dataclass(frozen=True)
class Square:
    """A square or cell. `x` counts columns from the left and `y` rows from the top, both from 0."""

    name: str
    x: int
    y: int
    piece: Piece | None = None
    mark: Mark | None = None


shared_square = functools.cache(Square)
"""Makes each square once. A picture has hundreds, and nearly all of them are those of the picture before."""


@dataclass
class Grid:
    """One board. A place that is missing from `squares` is no square."""

    columns: tuple[str, ...]
    rows: tuple[str, ...]
    squares: tuple[Square, ...]
    title: str = ""


@dataclass
class Segment:
    """A straight run between two points. A point has the coordinates of the square to its lower right."""

    name: str
    x1: int
    y1: int
    x2: int
    y2: int


@dataclass
class Pivot:
    name: str
    x: int
    y: int
    side: str


@dataclass
class Picture:
    """`style` is `checkered`, `plain`, or `lines` where `columns` and `rows` name the lines around the cells."""

    style: str
    grids: tuple[Grid, ...]
    walls: tuple[Segment, ...] = ()
    gaps: tuple[Segment, ...] = ()
    pivots: tuple[Pivot, ...] = ()
    powers: dict[str, tuple[str, ...]] = field(default_factory=dict)
