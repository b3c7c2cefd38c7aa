"""A Rambo Walls position, and how a pawn moves in it."""

from collections.abc import Hashable
from typing import NamedTuple, TypeVar

import chess

from .grid import DIRECTIONS, side_of
from .walls import Walls

OFF = -1
"""Where a pawn is once it has won."""

T = TypeVar("T")


def replaced(pair: tuple[T, T], color: chess.Color, value: T) -> tuple[T, T]:
    return (pair[0], value) if color else (value, pair[1])


class RamboState(NamedTuple):
    """Each pair holds Black's value, then White's, so that a colour indexes it."""

    pawns: tuple[int, int]
    turn: chess.Color
    powers: tuple[str, str]
    walls: Walls
    obstacles: int
    pivots: tuple[int | None, int | None]
    number: int

    def key(self) -> Hashable:
        return self[:-1], self.is_first_turn()

    def is_first_turn(self) -> bool:
        return self.number == 1 and self.turn == chess.WHITE

    def winner(self) -> chess.Color | None:
        return next((color for color in chess.COLORS if self.pawns[color] == OFF), None)

    def with_pawn_on(self, cell: int) -> "RamboState":
        return self._replace(pawns=replaced(self.pawns, self.turn, cell))

    def is_obstacle(self, cell: int) -> bool:
        return cell != OFF and bool(self.obstacles >> cell & 1)

    def _neighbour(self, cell: int, direction: str) -> int | None:
        """The next cell, `OFF` over the mover's goal edge, or None at a wall or another edge."""
        if self.walls.units >> side_of(cell, direction) & 1:
            return None
        target = cell + DIRECTIONS[direction]
        if target >= 0 and self.walls.shape.all_cells >> target & 1:
            return target
        return OFF if direction == ("N" if self.turn else "S") else None

    def steps(self, cell: int) -> dict[str, int]:
        """Each step that the mover can make from a cell, by its spelling, with where it ends."""
        other = self.pawns[not self.turn]
        steps: dict[str, int | None] = {}
        for direction in DIRECTIONS:
            steps[direction] = self._neighbour(cell, direction)
            if steps[direction] == other:
                steps[direction] = self._neighbour(other, direction)
                if steps[direction] is None:
                    for turn in "EW" if direction in "NS" else "NS":
                        steps[f"{direction}/{turn}"] = self._neighbour(other, turn)
        return {spelling: target for spelling, target in steps.items() if target is not None}

    def plain_steps(self, cell: int) -> dict[str, int]:
        return {spelling: target for spelling, target in self.steps(cell).items() if not self.is_obstacle(target)}

    def movements(self) -> dict[str, int]:
        """Each spelling of a legal movement, with where it ends."""
        steps = self.steps(self.pawns[self.turn])
        complete = {step: cell for step, cell in steps.items() if cell == OFF or self.is_obstacle(cell)}
        doubles = {
            first + second: end
            for first, cell in steps.items()
            if first not in complete and not self.is_first_turn()
            for second, end in self.plain_steps(cell).items()
        }
        return complete | doubles if doubles else steps

    def pawn_without_route(self) -> chess.Color | None:
        for color in chess.COLORS:
            if self.pawns[color] != OFF and not self.walls.has_route(color, self.pawns[color]):
                return color
        return None
