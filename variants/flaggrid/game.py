"""The rules of Flag Grid."""

import functools
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import chess

from ..errors import MoveError, PositionError
from ..fields import read_counter, read_number, read_rows, read_side, side_letter, side_name, split_fields, write_rows
from ..game import Outcome
from ..picture import Grid, Mark, Picture, Piece, shared_square
from ..state_game import StateGame
from ..symmetry import Symmetry
from .rules import FILES, FULL_SIZE, RANKS, FlagGridRules
from .symmetry import symmetries_of

START = "2x3o2/1x5o1/x7o/9/4F4/9/o7x/1o5x1/2o3x2 w 0 1"

_STONES = {chess.WHITE: "xX", chess.BLACK: "oO"}
_FLAGS = "FXO"
_DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_MOVE = re.compile(r"([a-i][1-9])[-:x*]?([a-i][1-9])[+#!?]*")
PIECES = {
    "x": Piece("stone", "w", "x"),
    "o": Piece("stone", "b", "o"),
    "X": Piece("carrier", "w", "X"),
    "O": Piece("carrier", "b", "O"),
    "F": Piece("flag", None, "F"),
}


@functools.cache
def _line_through(size: int, square: int, dx: int, dy: int) -> slice:
    y, x = divmod(square, size)
    places = ((x + dx * steps, y + dy * steps) for steps in range(1 - size, size))
    line = [size * row + column for column, row in places if 0 <= column < size and 0 <= row < size]
    return slice(min(line), max(line) + 1, abs(size * dy + dx))


class StoneMove(NamedTuple):
    origin: int
    target: int


class FlagState(NamedTuple):
    board: str
    """A symbol for each square, from a1 along the ranks, with a dot for an empty square."""
    turn: chess.Color
    clock: int
    number: int

    def key(self) -> Hashable:
        return self.board, self.turn


class FlagGridGame(StateGame[FlagState, StoneMove]):
    def __init__(self, position: str | None, rules: FlagGridRules) -> None:
        if position is None and rules.size != FULL_SIZE:
            raise PositionError(f"none is given, and the usual one is for size {FULL_SIZE}, not {rules.size}")
        position = START if position is None else position
        rows, side, clock, number = split_fields(position, ("board", "side", "clock", "number"), 2)
        board = "".join(read_rows(rows, rules.size, rules.size, "".join(PIECES)))
        flags = sum(map(board.count, _FLAGS))
        if flags != 1:
            raise PositionError(f"there must be one flag, loose or carried, not {flags}")
        super().__init__(FlagState(board, read_side(side), read_counter("clock", clock), read_number(number)))
        self._rules, self._size, self._names = rules, rules.size, rules.squares
        sides = zip((chess.WHITE, chess.BLACK), rules.bases, strict=True)
        self._bases = {color: set(map(self._names.index, bases)) for color, bases in sides}

    def position(self) -> str:
        board, turn, clock, number = self._state
        rows = write_rows(board[start : start + self._size] for start in range(0, len(board), self._size))
        return f"{rows} {side_letter(turn)} {clock} {number}"

    def _winner(self) -> chess.Color | None:
        """The player whose carrier is home."""
        board = self._state.board
        return next((color for color, bases in self._bases.items() if board.find(_STONES[color][1]) in bases), None)

    def _count(self, square: int, dx: int, dy: int) -> int:
        """The stones on the whole line through a square."""
        line = self._state.board[_line_through(self._size, square, dx, dy)]
        return len(line) - line.count(".") - ("F" in line and not self._rules.flag_counts)

    def _distances(self, square: int) -> dict[tuple[int, int], set[int]]:
        """How far the stone on a square goes in each direction."""
        if self._rules.count == "line":
            return {direction: {self._count(square, *direction)} for direction in _DIRECTIONS}
        counts = {self._count(square, 1, 0), self._count(square, 0, 1)}
        return dict.fromkeys(_DIRECTIONS, counts)

    def legal_moves(self) -> Iterator[StoneMove]:
        state, size = self._state, self._size
        if self._winner() is not None:
            return
        for origin, symbol in enumerate(state.board):
            if symbol not in _STONES[state.turn]:
                continue
            y, x = divmod(origin, size)
            ways = [(distance, way) for way, distances in self._distances(origin).items() for distance in distances]
            for distance, (dx, dy) in sorted(ways):
                if 0 <= x + dx * distance < size and 0 <= y + dy * distance < size:
                    move = StoneMove(origin, origin + (dy * size + dx) * distance)
                    if self._obstruction(move, distance) is None:
                        yield move

    def _obstruction(self, move: StoneMove, distance: int) -> str | None:
        board, turn = self._state.board, self.turn
        step = (move.target - move.origin) // distance
        for square in range(move.origin + step, move.target, step):
            if board[square] in _STONES[not turn]:
                return f"it can't jump the enemy stone on {self._names[square]}"
        return (
            f"{side_name(turn)}'s own stone is on {self._names[move.target]}"
            if board[move.target] in _STONES[turn]
            else None
        )

    def parse_move(self, text: str) -> StoneMove:
        found = _MOVE.fullmatch(text)
        if not found:
            raise MoveError("it is not a move such as b2d4 or b2-d4")
        for name in found.groups():
            if name not in self._names:
                raise MoveError(f"there is no square {name}; they run from a1 to {self._names[-1]}")
        move = StoneMove(*map(self._names.index, found.groups()))
        state, size = self._state, self._size
        if self._winner() is not None:
            raise MoveError("the game is over")
        if state.board[move.origin] not in _STONES[state.turn]:
            raise MoveError(f"{side_name(state.turn)} has no stone on {found[1]}")
        dx, dy = move.target % size - move.origin % size, move.target // size - move.origin // size
        if dx and dy and abs(dx) != abs(dy):
            raise MoveError("a stone moves in a straight line")
        distance = max(abs(dx), abs(dy))
        direction = (dx // distance, dy // distance) if distance else (1, 0)
        distances = sorted(self._distances(move.origin)[direction])
        if distance not in distances:
            raise MoveError(f"the stone on {found[1]} goes {' or '.join(map(str, distances))} far, not {distance}")
        if obstruction := self._obstruction(move, distance):
            raise MoveError(obstruction)
        return move

    def move_text(self, move: StoneMove) -> str:
        return self._names[move.origin] + self._names[move.target]

    def notation(self, move: StoneMove) -> str:
        taken = self._state.board[move.target]
        return ("*" if taken in _FLAGS else "-" if taken == "." else ":").join(self.touched(move))

    def touched(self, move: StoneMove) -> tuple[str, ...]:
        return self._names[move.origin], self._names[move.target]

    def _after(self, move: StoneMove) -> FlagState:
        state = self._state
        board = list(state.board)
        stone, taken = board[move.origin], board[move.target]
        board[move.origin], board[move.target] = ".", stone.upper() if taken in _FLAGS else stone
        clock = state.clock + 1 if taken == "." else 0
        return FlagState("".join(board), not state.turn, clock, state.number + (state.turn == chess.BLACK))

    def clock(self) -> int:
        return self._state.clock

    def symmetries(self) -> Sequence[Symmetry]:
        return symmetries_of(self._rules)

    def outcome(self) -> Outcome | None:
        winner = self._winner()
        if winner is not None:
            return Outcome(winner, "flag-home")
        if not any(self.legal_moves()):
            return Outcome(not self.turn, "no-moves")
        return self._draw()

    def explain_ending(self) -> str:
        state = self._state
        if self._winner() is not None or any(self.legal_moves()):
            return ""
        has_stones = any(symbol in state.board for symbol in _STONES[state.turn])
        return f"{side_name(state.turn)} has no {'legal move' if has_stones else 'stones left'}"

    def picture(self) -> Picture:
        size = self._size
        marks = {square: self._base_on(square) for bases in self._bases.values() for square in bases}
        squares = tuple(
            shared_square(self._names[square], square % size, square // size, PIECES.get(symbol), marks.get(square))
            for square, symbol in enumerate(self._state.board)
        )
        return Picture("plain", (Grid(tuple(FILES[:size]), tuple(RANKS[:size]), squares),))

    def _base_on(self, square: int) -> Mark:
        """A base of both sides is drawn as neither's."""
        owners = [side_letter(color) for color, bases in self._bases.items() if square in bases]
        return Mark("base", owners[0] if len(owners) == 1 else None)
