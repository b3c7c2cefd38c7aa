"""The walls and gaps of a Rambo Walls position: where a piece fits, and which cells have a route."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import chess

from ..errors import RulesError
from .grid import DOWN, ROW, Run, Shape, centred, edge_or_beyond, point_name, shape_of

_ACROSS = (1 << DOWN) - 1


def _turned(joints: int) -> int:
    """The same points as joints of the other direction."""
    return joints >> DOWN | (joints & _ACROSS) << DOWN


class Walls(NamedTuple):
    size: int
    """Of the board, whose edge is a wall too."""
    units: int = 0
    joints: int = 0
    """The units that continue the piece of the unit before them. With `units`, this fixes the pieces."""
    gaps: int = 0

    @property
    def shape(self) -> Shape:
        return shape_of(self.size)

    def pieces(self) -> Iterator[Run]:
        for first in chess.scan_forward(self.units & ~self.joints):
            stride, length = Run(first).stride, 1
            while self.joints >> first + stride * length & 1:
                length += 1
            yield Run(first, length)

    def piece_centred_on(self, point: int) -> Run | None:
        """The two-unit piece with this point in the middle."""
        for run in centred(point):
            if self.joints & run.joints and not self.joints & (run.joints << run.stride | run.joints >> run.stride):
                return run
        return None

    def empty_units(self) -> int:
        return self.shape.all_inner_units & ~self.units & ~self.gaps

    def places(self, length: int) -> Iterator[Run]:
        """The runs of this length on which a piece fits."""
        empty, uncrossed = self.empty_units(), ~_turned(self.joints)
        for direction, stride in ((_ACROSS, 1), (~_ACROSS, ROW)):
            starts = empty & direction
            for step in range(1, length):
                starts &= (empty & direction & uncrossed) >> stride * step
            yield from (Run(first, length) for first in chess.scan_forward(starts))

    def _require_empty(self, run: Run) -> None:
        units = run.units
        if units & ~self.shape.all_inner_units:
            raise RulesError(f"{run.name} lies {edge_or_beyond(run.ends[1], self.size)}")
        if units & self.units:
            raise RulesError(f"{run.name} overlaps a wall")
        if units & self.gaps:
            raise RulesError(f"{run.name} overlaps a gap")

    def with_piece(self, run: Run) -> "Walls":
        self._require_empty(run)
        if crossed := run.joints & _turned(self.joints):
            raise RulesError(f"{run.name} crosses a wall at {point_name(chess.lsb(crossed) % DOWN)}")
        return Walls(self.size, self.units | run.units, self.joints | run.joints, self.gaps)

    def with_gap(self, unit: Run) -> "Walls":
        self._require_empty(unit)
        return Walls(self.size, self.units, self.joints, self.gaps | unit.units)

    def without(self, run: Run) -> "Walls":
        """Remove these units. What is left of their piece on each side is a piece."""
        units = run.units
        if units & ~self.units:
            raise RulesError(f"there is no wall on {run.name}")
        return Walls(self.size, self.units ^ units, self.joints & ~(units | units << run.stride), self.gaps)

    def has_route(self, color: chess.Color, cell: int) -> bool:
        return bool(_cells_with_route(self.size, self.units, color) >> cell & 1)


@functools.lru_cache(maxsize=4096)
def _cells_with_route(size: int, units: int, color: chess.Color) -> int:
    """Flood the board from the goal row. Cached, because a turn asks about the same walls for every movement."""
    shape = shape_of(size)
    open_north = shape.all_cells & shape.all_inner_units & ~units
    open_west = shape.all_cells & (shape.all_inner_units & ~units) >> DOWN
    goal_row = 0 if color == chess.WHITE else size - 1
    reached, before = (1 << size) - 1 << ROW * goal_row, 0
    while reached != before:
        before = reached
        reached |= (reached & open_north) >> ROW | reached << ROW & open_north
        reached |= (reached & open_west) >> 1 | reached << 1 & open_west
    return reached
