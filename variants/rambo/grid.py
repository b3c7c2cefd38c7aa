"""The points, cells, units and runs of the Rambo Walls board, and their names.

A point is the number `16 * y + x`, and a cell is its north-west point. A unit is its west end if it runs across, or
its north end plus `DOWN` if it runs down. A set of any of these is an integer with one bit for each.
"""

import re
from typing import NamedTuple

from ..errors import RulesError, quote

SIZE = 13
ROW = 16
DOWN = ROW * ROW
COLUMNS, ROWS = "ABCDEFGHIJKLMN", "abcdefghijklmn"
DIRECTIONS = {"N": -ROW, "E": 1, "S": ROW, "W": -1}

CELLS = [ROW * y + x for y in range(SIZE) for x in range(SIZE)]
INNER_POINTS = [ROW * y + x for y in range(1, SIZE) for x in range(1, SIZE)]
INNER_UNITS = [cell for cell in CELLS if cell >= ROW] + [cell + DOWN for cell in CELLS if cell % ROW]
ALL_CELLS = sum(1 << cell for cell in CELLS)
ALL_INNER_UNITS = sum(1 << unit for unit in INNER_UNITS)

_POINT = re.compile(r"[A-N][a-n]")
_RUN = re.compile(r"[A-N][A-Na-n][a-n]")


class Run(NamedTuple):
    """A straight run of units, from its west or north end."""

    first: int
    length: int = 1

    @property
    def stride(self) -> int:
        return ROW if self.first >= DOWN else 1

    @property
    def units(self) -> int:
        return sum(1 << self.first + self.stride * step for step in range(self.length))

    @property
    def joints(self) -> int:
        """The points that the run passes straight through, each as the unit that follows it."""
        return self.units ^ 1 << self.first

    @property
    def ends(self) -> tuple[int, int]:
        return self.first % DOWN, self.first % DOWN + self.stride * self.length

    @property
    def name(self) -> str:
        start, end = map(point_name, self.ends)
        return start + end[1] if self.first >= DOWN else start[0] + end


def point_name(point: int) -> str:
    return COLUMNS[point % ROW] + ROWS[point // ROW]


def read_point(text: str) -> int:
    if not _POINT.fullmatch(text):
        raise RulesError(f"{quote(text)} is not a point or cell such as Dk", culprit=text)
    return ROW * ROWS.index(text[1]) + COLUMNS.index(text[0])


def read_cell(text: str) -> int:
    cell = read_point(text)
    if not ALL_CELLS >> cell & 1:
        raise RulesError(f"{text} is not a cell; they run from Aa to Mm")
    return cell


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
