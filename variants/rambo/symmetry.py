"""Rambo Walls from left to right."""

import functools

from ..symmetry import Symmetry
from .actions import power_of
from .grid import COLUMNS

_DIRECTIONS = str.maketrans("EW", "WE")
_QUADRANTS = str.maketrans("1234", "2143")


@functools.cache
def mirror_of(size: int) -> Symmetry:
    turn = functools.partial(_turn, size)
    return Symmetry(functools.partial(_position, size), turn, turn)


def _position(size: int, text: str) -> str:
    white, black, side, white_powers, black_powers, pieces, gaps, obstacles, *pivots, number = text.split()
    pawns = (_field(pawn, size - 1) for pawn in (white, black))
    lists = _field(pieces, size), _field(gaps, size), _field(obstacles, size - 1)
    points = (_field(pivot, size) for pivot in pivots)
    return " ".join([*pawns, side, white_powers, black_powers, *lists, *points, number])


def _field(text: str, last: int) -> str:
    return ",".join(sorted(_name(name, last) for name in text.split(",")))


def _name(text: str, last: int) -> str:
    """That of a point, a run or a cell. `last` is the number of the last column that such a name may have."""
    columns = sorted(COLUMNS[last - COLUMNS.index(letter)] for letter in text if letter.isupper())
    return "".join(columns) + text[len(columns) :]


def _turn(size: int, text: str) -> str:
    movement, comma, action = text.partition(",")
    return movement.translate(_DIRECTIONS) + comma + (action and _action(size, action))


def _action(size: int, action: str) -> str:
    power = power_of(action)
    where = action[len(power) :]
    if power in ("j", "r"):
        return power + where.translate(_DIRECTIONS)
    return power + _name(where, size - 1 if power == "o" else size).translate(_QUADRANTS)
