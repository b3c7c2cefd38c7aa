"""The rules of Flag Grid."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import chess

from ..errors import MoveError, PositionError
from ..fields import read_counter, read_number, read_rows, read_side, side_letter, side_name, split_fields, write_rows
from ..game import Outcome
from ..picture import Grid, Mark, Picture, Piece, Square
from ..rules import Rules
from ..state_game import StateGame

START = "2x3o2/1x5o1/x7o/9/4F4/9/o7x/1o5x1/2o3x2 w 0 1"

_SIZE = 9
_FILES, _RANKS = "abcdefghi", "123456789"
_NAMES = [file + rank for rank in _RANKS for file in _FILES]
_STONES = {chess.WHITE: "xX", chess.BLACK: "oO"}
_FLAGS = "FXO"
_BASES = {_NAMES.index(name): color for name, color in (("i1", True), ("a9", True), ("a1", False), ("i9", False))}
_DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_MOVE = re.compile(r"([a-i][1-9])[-:x*]?([a-i][1-9])[+#!?]*")
PIECES = {
    "x": Piece("stone", "w", "x"),
    "o": Piece("stone", "b", "o"),
    "X": Piece("carrier", "w", "X"),
    "O": Piece("carrier", "b", "O"),
    "F": Piece("flag", None, "F"),
}


class StoneMove(NamedTuple):
    origin: int
    target: int


class FlagState(NamedTuple):
    board: str
    """81 symbols from a1 to i9, with a dot for an empty square."""
    turn: chess.Color
    clock: int
    number: int

    def key(self) -> Hashable:
        return self.board, self.turn

    def winner(self) -> chess.Color | None:
        """The player whose carrier is home."""
        return next((color for base, color in _BASES.items() if self.board[base] == _STONES[color][1]), None)

    def distances(self, square: int) -> set[int]:
        y, x = divmod(square, _SIZE)
        lines = self.board[y * _SIZE : (y + 1) * _SIZE], self.board[x::_SIZE]
        return {_SIZE - line.count(".") - line.count("F") for line in lines}


class FlagGridGame(StateGame[FlagState, StoneMove]):
    def __init__(self, position: str | None, rules: Rules) -> None:
        position = START if position is None else position
        rows, side, clock, number = split_fields(position, ("board", "side", "clock", "number"), 2)
        board = "".join(read_rows(rows, _SIZE, _SIZE, "".join(PIECES)))
        flags = sum(map(board.count, _FLAGS))
        if flags != 1:
            raise PositionError(f"there must be one flag, loose or carried, not {flags}")
        super().__init__(FlagState(board, read_side(side), read_counter("clock", clock), read_number(number)))

    def position(self) -> str:
        board, turn, clock, number = self._state
        rows = write_rows(board[start : start + _SIZE] for start in range(0, len(board), _SIZE))
        return f"{rows} {side_letter(turn)} {clock} {number}"

    def legal_moves(self) -> Iterator[StoneMove]:
        state = self._state
        if state.winner() is not None:
            return
        for origin, symbol in enumerate(state.board):
            if symbol not in _STONES[state.turn]:
                continue
            y, x = divmod(origin, _SIZE)
            for distance in sorted(state.distances(origin)):
                for dx, dy in _DIRECTIONS:
                    if 0 <= x + dx * distance < _SIZE and 0 <= y + dy * distance < _SIZE:
                        move = StoneMove(origin, origin + (dy * _SIZE + dx) * distance)
                        if self._obstruction(move, distance) is None:
                            yield move

    def _obstruction(self, move: StoneMove, distance: int) -> str | None:
        board, turn = self._state.board, self.turn
        step = (move.target - move.origin) // distance
        for square in range(move.origin + step, move.target, step):
            if board[square] in _STONES[not turn]:
                return f"it can't jump the enemy stone on {_NAMES[square]}"
        return (
            f"{side_name(turn)}'s own stone is on {_NAMES[move.target]}"
            if board[move.target] in _STONES[turn]
            else None
        )

    def parse_move(self, text: str) -> StoneMove:
        found = _MOVE.fullmatch(text)
        if not found:
            raise MoveError("it is not a move such as b2d4 or b2-d4")
        move = StoneMove(_NAMES.index(found[1]), _NAMES.index(found[2]))
        state = self._state
        if state.winner() is not None:
            raise MoveError("the game is over")
        if state.board[move.origin] not in _STONES[state.turn]:
            raise MoveError(f"{side_name(state.turn)} has no stone on {found[1]}")
        dx, dy = abs(move.origin % _SIZE - move.target % _SIZE), abs(move.origin // _SIZE - move.target // _SIZE)
        if dx and dy and dx != dy:
            raise MoveError("a stone moves in a straight line")
        distance, distances = max(dx, dy), sorted(state.distances(move.origin))
        if distance not in distances:
            raise MoveError(f"the stone on {found[1]} goes {' or '.join(map(str, distances))} far, not {distance}")
        if obstruction := self._obstruction(move, distance):
            raise MoveError(obstruction)
        return move

    def move_text(self, move: StoneMove) -> str:
        return _NAMES[move.origin] + _NAMES[move.target]

    def notation(self, move: StoneMove) -> str:
        taken = self._state.board[move.target]
        return ("*" if taken in _FLAGS else "-" if taken == "." else ":").join(self.touched(move))

    def touched(self, move: StoneMove) -> tuple[str, ...]:
        return _NAMES[move.origin], _NAMES[move.target]

    def _after(self, move: StoneMove) -> FlagState:
        state = self._state
        board = list(state.board)
        stone, taken = board[move.origin], board[move.target]
        board[move.origin], board[move.target] = ".", stone.upper() if taken in _FLAGS else stone
        clock = state.clock + 1 if taken == "." else 0
        return FlagState("".join(board), not state.turn, clock, state.number + (state.turn == chess.BLACK))

    def clock(self) -> int:
        return self._state.clock

    def outcome(self) -> Outcome | None:
        winner = self._state.winner()
        if winner is not None:
            return Outcome(winner, "flag-home")
        if not any(self.legal_moves()):
            return Outcome(not self.turn, "no-moves")
        return self._draw(self._state.clock)

    def explain_ending(self) -> str:
        state = self._state
        if state.winner() is not None or any(self.legal_moves()):
            return ""
        has_stones = any(symbol in state.board for symbol in _STONES[state.turn])
        return f"{side_name(state.turn)} has no {'legal move' if has_stones else 'stones left'}"

    def picture(self) -> Picture:
        bases = {square: Mark("base", side_letter(color)) for square, color in _BASES.items()}
        squares = tuple(
            Square(_NAMES[square], square % _SIZE, square // _SIZE, PIECES.get(symbol), bases.get(square))
            for square, symbol in enumerate(self._state.board)
        )
        return Picture("plain", (Grid(tuple(_FILES), tuple(_RANKS), squares),))
