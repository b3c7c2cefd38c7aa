"""Where the parts of a Rambo Walls turn lie on the board."""

from collections.abc import Sequence

from ..gesture import Gesture, Place
from ..picture import Segment
from .actions import power_of
from .grid import DIRECTIONS, ROW, Run, centred, corner, point_name, read_point, read_run
from .rules import POWERS
from .state import OFF, RamboState


def segment(run: Run) -> Segment:
    start, end = run.ends
    return Segment(run.name, start % ROW, start // ROW, end % ROW, end // ROW)


def _place(cell: int) -> Place:
    return Place(point_name(cell), 0, cell % ROW, cell // ROW)


def walk(state: RamboState, steps: Sequence[str]) -> tuple[Place, ...]:
    """The mover's cell, and where each of these legal steps ends."""
    cell = state.pawns[state.turn]
    path = [_place(cell)]
    for step in steps:
        # A step that turns leaves the board from the other pawn's cell.
        column = (state.pawns[not state.turn] if "/" in step else cell) % ROW
        cell = state.steps(cell)[step]
        path.append(Place("off", 0, column, -1 if state.turn else state.walls.size) if cell == OFF else _place(cell))
    return tuple(path)


def action_gesture(state: RamboState, action: str) -> Gesture:
    """`state` is the position after the movement, in which the action is legal."""
    power = power_of(action)
    kind, where, pawn = POWERS.get(power, "wall"), action[len(power) :], state.pawns[state.turn]
    if power == "j":
        return Gesture(action, kind, walk(state, [where]))
    if power == "r":
        return Gesture(action, kind, (_place(pawn), _place(pawn + DIRECTIONS[where])))
    if power == "o":
        return Gesture(action, kind, (_place(read_point(where)),))
    if power == "L":
        runs = list(corner(read_point(where[:2]), int(where[2])))
    elif power == "p":
        point = read_point(where)
        runs = [run for run in centred(point) if run != state.walls.piece_centred_on(point)]
    else:
        runs = [read_run(where, 1, 2, 3)]
    return Gesture(action, kind, segments=tuple(map(segment, runs)))
