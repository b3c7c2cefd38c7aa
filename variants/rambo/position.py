"""Position strings of Rambo Walls."""

from collections.abc import Iterable

import chess

from ..errors import PositionError, RulesError, quote
from ..fields import read_number, read_side, side_letter, side_name, split_fields
from .grid import COLUMNS, ROWS, Run, edge_or_beyond, point_name, read_cell, read_point, read_run, shape_of
from .rules import RamboRules, in_order, is_among
from .state import OFF, RamboState
from .walls import Walls

_FIELDS = (
    *("white", "black", "side", "white-powers", "black-powers"),
    *("pieces", "gaps", "obstacles", "white-pivot", "black-pivot", "number"),
)


def start_position(rules: RamboRules) -> str:
    middle, powers = COLUMNS[rules.size // 2], rules.powers or "-"
    return f"{middle}{ROWS[rules.size - 1]} {middle}{ROWS[0]} w {powers} {powers} - - - - - 1"


def read_position(position: str, rules: RamboRules) -> RamboState:
    try:
        state = _read_fields(split_fields(position, _FIELDS, len(_FIELDS) - 1), rules)
    except RulesError as error:
        raise PositionError(str(error), culprit=error.culprit) from None
    if state.pawns[0] == state.pawns[1]:
        raise PositionError("both pawns are in the same place")
    if state.pivots[0] is not None and state.pivots[0] == state.pivots[1]:
        raise PositionError("two pivots can't share a point")
    for color in chess.COLORS:
        if state.pivots[color] is not None and "p" in state.powers[color]:
            raise PositionError(f"{side_name(color)}'s pivot is both placed and unused")
    if (stuck := state.pawn_without_route()) is not None:
        raise PositionError(f"{side_name(stuck)}'s pawn has no route")
    return state


def _read_fields(fields: list[str], rules: RamboRules) -> RamboState:
    white, black, side, white_powers, black_powers, pieces, gaps, obstacles, white_pivot, black_pivot, number = fields
    walls = Walls(rules.size)
    for name in _read_list(pieces):
        walls = walls.with_piece(read_run(name, 1, 2, 3))
    for name in _read_list(gaps):
        walls = walls.with_gap(read_run(name, 1))
    cells = [read_cell(name, rules.size) for name in _read_list(obstacles)]
    if len(set(cells)) < len(cells):
        raise PositionError("two obstacles can't share a cell")
    return RamboState(
        pawns=(_read_pawn(black, rules.size), _read_pawn(white, rules.size)),
        turn=read_side(side),
        powers=(_read_powers(black_powers, rules), _read_powers(white_powers, rules)),
        walls=walls,
        obstacles=sum(1 << cell for cell in cells),
        pivots=(_read_pivot(black_pivot, rules), _read_pivot(white_pivot, rules)),
        number=read_number(number),
    )


def _read_list(text: str) -> list[str]:
    return [] if text == "-" else text.split(",")


def _read_pawn(text: str, size: int) -> int:
    return OFF if text == "off" else read_cell(text, size)


def _read_powers(text: str, rules: RamboRules) -> str:
    powers = "" if text == "-" else text
    if is_among(powers, rules.powers):
        return in_order(powers)
    if not rules.powers:
        raise PositionError(f"this game has no powers, so their fields are -, not {quote(text)}", culprit=text)
    limit = "each once" if len(set(rules.powers)) == len(rules.powers) else "each at most as often as there"
    raise PositionError(f"the powers are - or letters of {rules.powers}, {limit}, not {quote(text)}", culprit=text)


def _read_pivot(text: str, rules: RamboRules) -> int | None:
    if text == "-":
        return None
    if "p" not in rules.powers:
        raise PositionError(f"this game has no pivots, so their fields are -, not {quote(text)}", culprit=text)
    point = read_point(text)
    if point not in shape_of(rules.size).inner_points:
        raise PositionError(f"the pivot {text} lies {edge_or_beyond(point, rules.size)}")
    return point


def write_position(state: RamboState) -> str:
    return " ".join(
        [
            *("off" if pawn == OFF else point_name(pawn) for pawn in reversed(state.pawns)),
            side_letter(state.turn),
            *(powers or "-" for powers in reversed(state.powers)),
            _write_list(piece.name for piece in state.walls.pieces()),
            _write_list(Run(unit).name for unit in chess.scan_forward(state.walls.gaps)),
            _write_list(map(point_name, chess.scan_forward(state.obstacles))),
            *("-" if pivot is None else point_name(pivot) for pivot in reversed(state.pivots)),
            str(state.number),
        ]
    )


def _write_list(names: Iterable[str]) -> str:
    return ",".join(sorted(names)) or "-"
