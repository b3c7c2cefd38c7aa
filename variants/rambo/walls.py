"""The walls and gaps of a Rambo Walls position: where a piece fits, and which cells have a route."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import chess

from ..errors import RulesError
from .grid import ALL_CELLS, ALL_INNER_UNITS, DOWN, ROW, SIZE, Run, centred, point_name

_ACROSS = (1 << DOWN) - 1
_FIRST_ROW = (1 << SIZE) - 1
_GOAL_ROWS = {chess.WHITE: _FIRST_ROW, chess.BLACK: _FIRST_ROW << ROW * (SIZE - 1)}


def _turned(joints: int) -> int:
    """The same points as joints of the other direction."""
    return joints >> DOWN | (joints & _ACROSS) << DOWN


class Walls(NamedTuple):
    units: int = 0
    joints: int = 0
    """The units that continue the piece of the unit before them. With `units`, this fixes the pieces."""
    gaps: int = 0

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
        return ALL_INNER_UNITS & ~self.units & ~self.gaps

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
        if units & ~ALL_INNER_UNITS:
            raise RulesError(f"{run.name} lies on the edge")
        if units & self.units:
            raise RulesError(f"{run.name} overlaps a wall")
        if units & self.gaps:
            raise RulesError(f"{run.name} overlaps a gap")

    def with_piece(self, run: Run) -> "Walls":
        self._require_empty(run)
        if crossed := run.joints & _turned(self.joints):
            raise RulesError(f"{run.name} crosses a wall at {point_name(chess.lsb(crossed) % DOWN)}")
        return Walls(self.units | run.units, self.joints | run.joints, self.gaps)

    def with_gap(self, unit: Run) -> "Walls":
        self._require_empty(unit)
        return Walls(self.units, self.joints, self.gaps | unit.units)

    def without(self, run: Run) -> "Walls":
        """Remove these units. What is left of their piece on each side is a piece."""
        units = run.units
        if units & ~self.units:
            raise RulesError(f"there is no wall on {run.name}")
        return Walls(self.units ^ units, self.joints & ~(units | units << run.stride), self.gaps)

    def has_route(self, color: chess.Color, cell: int) -> bool:
        return bool(_cells_with_route(self.units, color) >> cell & 1)


@functools.lru_cache(maxsize=4096)
def _cells_with_route(units: int, color: chess.Color) -> int:
    """Flood the board from the goal row. Cached, because a turn asks about the same walls for every movement."""
    open_north = ALL_CELLS & ALL_INNER_UNITS & ~units
    open_west = ALL_CELLS & (ALL_INNER_UNITS & ~units) >> DOWN
    reached, before = _GOAL_ROWS[color], 0
    while reached != before:
        before = reached
        reached |= (reached & open_north) >> ROW | reached << ROW & open_north
        reached |= (reached & open_west) >> 1 | reached << 1 & open_west
    return reached
