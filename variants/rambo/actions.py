"""The actions of Rambo Walls: the plain wall and the eight powers.

An action is its string, such as `GIc` or `pDk`. Each function takes the position after the turn's movement.
"""

import functools
import re
from collections.abc import Callable, Iterable, Iterator

import chess

from ..errors import RulesError, quote
from ..fields import side_name
from .grid import DIRECTIONS, Run, centred, corner, point_name, read_cell, read_inner_point, read_run, side_of
from .rules import POWERS
from .state import OFF, RamboState, replaced

_L_WALL = re.compile(r"L[A-N][a-n][0-9]")
_POWERS_OF_PAWNS = "jro"  # what any other action does to the board is the same wherever the pawns stand


def power_of(action: str) -> str:
    """The letter of the power that an action uses, or nothing for a plain wall, which may begin with L too."""
    if action[0] == "L":
        return "L" if _L_WALL.fullmatch(action) else ""
    return action[0] if action[0] in POWERS else ""


def act(state: RamboState, action: str) -> RamboState:
    """The position after an action, with the same side to move. Raises `RulesError` if the action is illegal."""
    state = _effect(state, action)
    if (color := state.pawn_without_route()) is not None:
        raise RulesError(f"it leaves {side_name(color)}'s pawn no route")
    return state


def _effect(state: RamboState, action: str) -> RamboState:
    """Like `act`, but it may leave a pawn no route."""
    power = power_of(action)
    turns_again = power == "p" and state.pivots[state.turn] is not None
    if power and not turns_again:
        left = state.powers[state.turn]
        if power not in left:
            raise RulesError(f"{side_name(state.turn)} has no {POWERS[power]} left")
        state = state._replace(powers=replaced(state.powers, state.turn, left.replace(power, "", 1)))
    return _EFFECTS[power](state, action[len(power) :])


@functools.lru_cache(maxsize=4096)
def _possible_effect(state: RamboState, action: str) -> RamboState | None:
    """Cached, because a turn tries the same actions after every movement."""
    try:
        return _effect(state, action)
    except RulesError:
        return None


def _wall(state: RamboState, where: str) -> RamboState:
    return state._replace(walls=state.walls.with_piece(read_run(where, 2)))


def _three_wall(state: RamboState, where: str) -> RamboState:
    return state._replace(walls=state.walls.with_piece(read_run(where, 3)))


def _l_wall(state: RamboState, where: str) -> RamboState:
    if where[2] not in "1234":
        raise RulesError("an L-wall ends in 1, 2, 3 or 4")
    across, down = corner(read_inner_point(where[:2], state.walls.size), int(where[2]))
    return state._replace(walls=state.walls.with_piece(across).with_piece(down))


def _jeep(state: RamboState, step: str) -> RamboState:
    pawn = state.pawns[state.turn]
    if state.is_obstacle(pawn):
        raise RulesError("the jeep can't follow a step onto an obstacle")
    steps = state.plain_steps(pawn)
    if step not in steps:
        raise RulesError(f"{quote(step)} is not a plain step from {point_name(pawn)}")
    return state.with_pawn_on(steps[step])


def rope_direction(state: RamboState, where: str) -> str:
    """A rope is named by its direction, or by the unit that it crosses."""
    if where in DIRECTIONS:
        return where
    pawn, unit = state.pawns[state.turn], read_run(where, 1)
    for direction in DIRECTIONS:
        if side_of(pawn, direction) == unit.first:
            return direction
    raise RulesError(f"{where} is not a side of {point_name(pawn)}")


def _rope(state: RamboState, where: str) -> RamboState:
    pawn, direction = state.pawns[state.turn], rope_direction(state, where)
    if not state.walls.units >> side_of(pawn, direction) & 1:
        raise RulesError(f"there is no wall on that side of {point_name(pawn)}")
    return state.with_pawn_on(_require_free(state, pawn + DIRECTIONS[direction]))


def _grenade(state: RamboState, where: str) -> RamboState:
    unit = read_run(where, 1)
    return state._replace(walls=state.walls.without(unit).with_gap(unit))


def _archway(state: RamboState, where: str) -> RamboState:
    return state._replace(walls=state.walls.with_gap(read_run(where, 1)))


def _obstacle(state: RamboState, where: str) -> RamboState:
    cell = _require_free(state, read_cell(where, state.walls.size))
    return state._replace(obstacles=state.obstacles | 1 << cell)


def _pivot(state: RamboState, where: str) -> RamboState:
    point, own = read_inner_point(where, state.walls.size), state.pivots[state.turn]
    if own is not None and own != point:
        raise RulesError(f"{side_name(state.turn)}'s pivot stays on {point_name(own)}")
    if state.pivots[not state.turn] == point:
        raise RulesError(f"{side_name(not state.turn)}'s pivot is on {where}")
    piece = state.walls.piece_centred_on(point)
    if piece is None:
        raise RulesError(f"{where} is not the middle of a two-unit piece")
    turned = next(run for run in centred(point) if run != piece)
    walls = state.walls.without(piece).with_piece(turned)
    return state._replace(walls=walls, pivots=replaced(state.pivots, state.turn, point))


def _require_free(state: RamboState, cell: int) -> int:
    if cell in state.pawns or state.is_obstacle(cell):
        raise RulesError(f"there is {'a pawn' if cell in state.pawns else 'an obstacle'} on {point_name(cell)}")
    return cell


_EFFECTS: dict[str, Callable[[RamboState, str], RamboState]] = {
    "": _wall,
    "3": _three_wall,
    "L": _l_wall,
    "j": _jeep,
    "r": _rope,
    "g": _grenade,
    "a": _archway,
    "o": _obstacle,
    "p": _pivot,
}


def can_build_plain_wall(state: RamboState) -> bool:
    walls, (black, white) = state.walls, state.pawns
    built = (walls.with_piece(run) for run in walls.places(2))
    return any(after.has_route(chess.WHITE, white) and after.has_route(chess.BLACK, black) for after in built)


def legal_actions(state: RamboState, order: Iterable[str] | None = None) -> Iterator[tuple[str, RamboState]]:
    """Each legal action with its result. `order` has the `candidate_actions` in the order in which to try them."""
    without_pawns = state._replace(pawns=(OFF, OFF))
    for action in candidate_actions(state) if order is None else order:
        if not action:
            yield action, state
            continue
        if action[0] in _POWERS_OF_PAWNS:
            after = _possible_effect(state, action)
        elif after := _possible_effect(without_pawns, action):
            after = RamboState(state.pawns, *after[1:])
        if after and after.pawn_without_route() is None:
            yield action, after


def candidate_actions(state: RamboState) -> Iterator[str]:
    """All legal actions, among others. The empty action is there only when the turn may end without one."""
    if state.pawns[state.turn] == OFF:
        yield ""
        return
    if not can_build_plain_wall(state):
        yield ""
    walls = state.walls
    targets: dict[str, Iterator[str]] = {
        "": (run.name for run in walls.places(2)),
        "3": (run.name for run in walls.places(3)),
        "L": (point_name(point) + quadrant for point in walls.shape.inner_points for quadrant in "1234"),
        "j": iter(state.plain_steps(state.pawns[state.turn])),
        "r": iter(DIRECTIONS),
        "g": (Run(unit).name for unit in chess.scan_forward(walls.units)),
        "a": (run.name for run in walls.places(1)),
        "o": map(point_name, walls.shape.cells),
        "p": (point_name(point) for point in walls.shape.inner_points if walls.piece_centred_on(point)),
    }
    for power, places in targets.items():
        if power in state.powers[state.turn] or power == "p":
            yield from (power + place for place in places)
