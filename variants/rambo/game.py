"""Rambo Walls as a `Game`: a move is a movement, then an action."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import chess

from ..errors import MoveError, RulesError, quote
from ..fields import side_letter
from ..game import Outcome
from ..gesture import Gesture
from ..picture import Grid, Mark, Picture, Piece, Pivot, shared_square
from ..state_game import StateGame
from ..symmetry import Symmetry
from .actions import act, can_build_plain_wall, candidate_actions, legal_actions, power_of, rope_direction
from .gestures import action_gesture, segment, walk
from .grid import COLUMNS, ROW, ROWS, Run, point_name, read_run
from .position import read_position, start_position, write_position
from .rules import POWERS, RamboRules
from .state import OFF, RamboState
from .symmetry import mirror_of

if TYPE_CHECKING:
    from random import Random

_STEP = re.compile(r"[NESW](?:/[NESW])?")
_MOVEMENT = re.compile(rf"-{_STEP.pattern}|(?:{_STEP.pattern}){{1,2}}")
PAWNS = {chess.WHITE: Piece("pawn", "w", "W"), chess.BLACK: Piece("pawn", "b", "B")}


@dataclass(frozen=True)
class RamboMove:
    """A move keeps its spelling, but equals every other spelling of itself."""

    movement: str = field(compare=False)
    action: str = field(compare=False)
    result: RamboState = field(compare=False, repr=False)
    """The position after the action, before the turn passes."""
    identity: RamboState | None = field(init=False, repr=False)

    def __post_init__(self) -> None:
        # All ways to win at once are one move.
        object.__setattr__(self, "identity", None if OFF in self.result.pawns else self.result)


class RamboGame(StateGame[RamboState, RamboMove]):
    def __init__(self, position: str | None, rules: RamboRules) -> None:
        super().__init__(read_position(start_position(rules) if position is None else position, rules))

    def position(self) -> str:
        return write_position(self._state)

    def legal_moves(self) -> Iterator[RamboMove]:
        state = self._state
        if state.winner() is not None:
            return
        spellings = {end: movement for movement, end in reversed(state.movements().items())}
        seen: dict[RamboState | None, RamboMove] = {}
        # `OFF` sorts first, so a win that needs no jeep is the one that is listed.
        for end, movement in sorted(spellings.items()):
            for action, result in legal_actions(state.with_pawn_on(end)):
                move = RamboMove(movement, action, result)
                if seen.setdefault(move.identity, move) is move:
                    yield move

    def next_parts(self, parts: Sequence[str] = ()) -> list[str]:
        if len(parts) == 1:
            return [action for action, _ in legal_actions(self._moved(parts[0]))]
        if parts:
            return super().next_parts(parts)
        return list(self._state.movements()) if self._state.winner() is None else []

    def _random_part(self, parts: Sequence[str], rng: "Random") -> str:
        if len(parts) != 1:
            return super()._random_part(parts, rng)
        # Each action costs a search for both pawns' routes, so only one legal action is looked for.
        moved = self._moved(parts[0])
        candidates = list(candidate_actions(moved))
        rng.shuffle(candidates)
        return next(legal_actions(moved, candidates))[0]

    def gestures(self, done: Sequence[str], parts: Sequence[str]) -> list[Gesture]:
        if not done:
            return [Gesture(part, "steps", walk(self._state, _STEP.findall(part))) for part in parts]
        moved = self._moved(done[0])
        return [action_gesture(moved, part) for part in parts]

    def placements(self, done: Sequence[str]) -> list[str]:
        actions = candidate_actions(self._moved(done[0])) if len(done) == 1 else ()
        return [action for action in actions if action and power_of(action) not in ("j", "r")]

    def picture_after(self, parts: Sequence[str]) -> Picture:
        return self._picture(self._moved(parts[0])) if len(parts) == 1 else super().picture_after(parts)

    def parse_move(self, text: str) -> RamboMove:
        movement, comma, action = text.rstrip("+#!?").replace(" ", ",").partition(",")
        moved = self._moved(movement)
        movement = movement.removeprefix("-")
        if comma and not action:
            raise MoveError("no action follows the comma")
        if OFF in moved.pawns:
            if action:
                raise MoveError("the movement wins, so no action follows it")
        elif action:
            return self._with_action(movement, moved, action)
        elif can_build_plain_wall(moved):
            raise MoveError("an action must follow the movement, as in NN,GIc")
        return RamboMove(movement, "", moved)

    def _moved(self, movement: str) -> RamboState:
        state = self._state
        if state.winner() is not None:
            raise MoveError("the game is over")
        if not _MOVEMENT.fullmatch(movement):
            raise MoveError(f"{quote(movement)} is not a movement such as NN, WS or N/EN")
        end = state.movements().get(movement.removeprefix("-"))
        if end is None:
            raise MoveError(self._why_no_movement(_STEP.findall(movement)))
        return state.with_pawn_on(end)

    def _why_no_movement(self, steps: list[str]) -> str:
        state = self._state
        cell = state.pawns[state.turn]
        for step in steps:
            if cell == OFF:
                return "the first step wins, so no second follows it"
            if step not in state.steps(cell):
                return f"the pawn can't step {step} from {point_name(cell)}"
            cell = state.steps(cell)[step]
            if state.is_obstacle(cell):
                return f"a step onto the obstacle on {point_name(cell)} must be the whole movement"
        return "White's first movement is one step" if state.is_first_turn() else "the movement must be two steps"

    @staticmethod
    def _with_action(movement: str, moved: RamboState, action: str) -> RamboMove:
        try:
            result = act(moved, action)
        except RulesError as error:
            raise MoveError(str(error)) from None
        power = power_of(action)
        if power == "r":
            action = power + rope_direction(moved, action[1:])
        elif power in ("", "3", "g", "a"):
            action = power + read_run(action[len(power) :], 1, 2, 3).name
        return RamboMove(movement, action, result)

    def move_text(self, move: RamboMove) -> str:
        return f"{move.movement},{move.action}" if move.action else move.movement

    def notation(self, move: RamboMove) -> str:
        return "-" * bool(_STEP.fullmatch(move.movement)) + self.move_text(move)

    def touched(self, move: RamboMove) -> tuple[str, ...]:
        before, after = self._state, move.result
        cells = [
            before.pawns[self.turn],
            after.pawns[self.turn],
            *chess.scan_forward(before.obstacles ^ after.obstacles),
        ]
        runs = [piece for piece in after.walls.pieces() if piece.units & ~before.walls.units]
        runs += map(Run, chess.scan_forward(before.walls.gaps ^ after.walls.gaps))
        return (*(point_name(cell) for cell in cells if cell != OFF), *(run.name for run in runs))

    def _after(self, move: RamboMove) -> RamboState:
        return move.result._replace(turn=not self.turn, number=self.number + (self.turn == chess.BLACK))

    def _bare_number(self) -> int:
        return 1 if self._state.is_first_turn() else 2

    def symmetries(self) -> Sequence[Symmetry]:
        return (mirror_of(self._state.walls.size),)

    def outcome(self) -> Outcome | None:
        winner = self._state.winner()
        return self._draw() if winner is None else Outcome(winner, "goal")

    def picture(self) -> Picture:
        return self._picture(self._state)

    @staticmethod
    def _picture(state: RamboState) -> Picture:
        pawns = {state.pawns[color]: piece for color, piece in PAWNS.items()}
        obstacles = dict.fromkeys(chess.scan_forward(state.obstacles), Mark("obstacle"))
        cells, lines = state.walls.shape.cells, state.walls.size + 1
        squares = (shared_square(point_name(c), c % ROW, c // ROW, pawns.get(c), obstacles.get(c)) for c in cells)
        return Picture(
            "lines",
            (Grid(tuple(COLUMNS[:lines]), tuple(ROWS[:lines]), tuple(squares)),),
            walls=tuple(map(segment, state.walls.pieces())),
            gaps=tuple(segment(Run(unit)) for unit in chess.scan_forward(state.walls.gaps)),
            pivots=tuple(
                Pivot(point_name(point), point % ROW, point // ROW, side_letter(color))
                for color in chess.COLORS
                if (point := state.pivots[color]) is not None
            ),
            powers={side_letter(color): tuple(POWERS[p] for p in state.powers[color]) for color in chess.COLORS},
        )
