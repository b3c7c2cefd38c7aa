"""The points, cells, units and runs of the Rambo Walls board, and their names.

A point is the number `16 * y + x`, and a cell is its north-west point. A unit is its west end if it runs across, or
its north end plus `DOWN` if it runs down. A set of any of these is an integer with one bit for each.
"""

import functools
import re
from typing import NamedTuple

from ..errors import RulesError, quote

ROW = 16
DOWN = ROW * ROW
COLUMNS, ROWS = "ABCDEFGHIJKLMN", "abcdefghijklmn"
DIRECTIONS = {"N": -ROW, "E": 1, "S": ROW, "W": -1}

_POINT = re.compile(r"[A-N][a-n]")
_RUN = re.compile(r"[A-N][A-Na-n][a-n]")


class Shape(NamedTuple):
    """What a board of one size has."""

    cells: tuple[int, ...]
    inner_points: tuple[int, ...]
    all_cells: int
    all_inner_units: int


@functools.cache
def shape_of(size: int) -> Shape:
    cells = tuple(ROW * y + x for y in range(size) for x in range(size))
    inner_points = tuple(cell for cell in cells if cell >= ROW and cell % ROW)
    inner_units = [cell for cell in cells if cell >= ROW] + [cell + DOWN for cell in cells if cell % ROW]
    return Shape(cells, inner_points, sum(1 << cell for cell in cells), sum(1 << unit for unit in inner_units))


class Run(NamedTuple):
    """A straight run of units, from its west or north end."""

    first: int
    length: int = 1

    @property
    def stride(self) -> int:
        return ROW if self.first >= DOWN else 1

    @property
    def units(self) -> int:
        return _units(self.stride, self.length) << self.first

    @property
    def joints(self) -> int:
        """The points that the run passes straight through, each as the unit that follows it."""
        return self.units ^ 1 << self.first

    @property
    def ends(self) -> tuple[int, int]:
        return self.first % DOWN, self.first % DOWN + self.stride * self.length

    @property
    def name(self) -> str:
        return _name(self)


@functools.cache
def _name(run: Run) -> str:
    start, end = map(point_name, run.ends)
    return start + end[1] if run.first >= DOWN else start[0] + end


@functools.cache
def _units(stride: int, length: int) -> int:
    return sum(1 << stride * step for step in range(length))


def point_name(point: int) -> str:
    return COLUMNS[point % ROW] + ROWS[point // ROW]


def read_point(text: str) -> int:
    if not _POINT.fullmatch(text):
        raise RulesError(f"{quote(text)} is not a point or cell such as Dk", culprit=text)
    return ROW * ROWS.index(text[1]) + COLUMNS.index(text[0])


def read_cell(text: str, size: int) -> int:
    cell = read_point(text)
    if not shape_of(size).all_cells >> cell & 1:
        raise RulesError(f"{text} is not a cell; they run from Aa to {point_name(shape_of(size).cells[-1])}")
    return cell


def read_inner_point(text: str, size: int) -> int:
    point = read_point(text)
    if point not in shape_of(size).inner_points:
        raise RulesError(f"{text} lies {edge_or_beyond(point, size)}")
    return point


def edge_or_beyond(point: int, size: int) -> str:
    """Where a point lies that is no inner one."""
    if max(divmod(point, ROW)) <= size:
        return "on the edge"
    return f"beyond the board, whose last lines are {COLUMNS[size]} and {ROWS[size]}"


@functools.cache  # only names that are right are kept, and they are few
def read_run(text: str, *lengths: int) -> Run:
    """Read a run that must have one of the given lengths."""
    if not _RUN.fullmatch(text):
        raise RulesError(f"{quote(text)} is not a run of units such as GIc or Ece", culprit=text)
    across = text[1].isupper()
    ends = (text[0] + text[2], text[1:]) if across else (text[:2], text[0] + text[2])
    start, end = sorted(map(read_point, ends))
    run = Run(start, end - start) if across else Run(start + DOWN, (end - start) // ROW)
    if run.length not in lengths:
        units = "1 unit" if run.length == 1 else f"{run.length} units"
        raise RulesError(f"{text} is {units} long, not {' or '.join(map(str, lengths))}")
    return run


def side_of(cell: int, direction: str) -> int:
    """The unit on one side of a cell."""
    return cell + {"N": 0, "S": ROW, "W": DOWN, "E": DOWN + 1}[direction]


def centred(point: int) -> tuple[Run, Run]:
    """The two-unit runs, across and down, with this inner point in the middle."""
    return Run(point - 1, 2), Run(point - ROW + DOWN, 2)


def corner(point: int, quadrant: int) -> tuple[Run, Run]:
    """The units of an L-wall at an inner point: 1 north and east, 2 north and west, 3 south and west, 4 the rest."""
    return Run(point if quadrant in (1, 4) else point - 1), Run((point - ROW if quadrant <= 2 else point) + DOWN)
