"""The thin class that shows any 8x8 board as a `Game`."""

import copy
from collections.abc import Iterator, Sequence
from typing import Generic, Self, TypeVar

import chess

from ..game import Game, Outcome
from ..picture import Picture, Piece
from ..symmetry import Symmetry, mirrored_files, mirrored_rows
from .board import ChessBoard, parts_of
from .picture import chess_grid, piece_of

BoardT = TypeVar("BoardT", bound=ChessBoard)

_REASONS = {
    chess.Termination.CHECKMATE: "checkmate",
    chess.Termination.STALEMATE: "stalemate",
    chess.Termination.INSUFFICIENT_MATERIAL: "material",
    chess.Termination.FIFTY_MOVES: "clock",
    chess.Termination.THREEFOLD_REPETITION: "repetition",
}


def _mirrored_squares(text: str) -> str:
    return mirrored_files(text, "abcdefgh")


def _mirrored_position(position: str) -> str:
    boards, side, castling, passed, *counters = position.split()
    passed = ",".join(sorted(_mirrored_squares(passed).split(",")))
    return " ".join([mirrored_rows(boards), side, castling, passed, *counters])


_MIRROR = Symmetry(_mirrored_position, _mirrored_squares, _mirrored_squares)


class BoardGame(Game[chess.Move], Generic[BoardT]):
    def __init__(self, board: BoardT) -> None:
        self._board = board

    @property
    def turn(self) -> chess.Color:
        return self._board.turn

    @property
    def number(self) -> int:
        return self._board.fullmove_number

    def position(self) -> str:
        return self._board.fen()

    def legal_moves(self) -> Iterator[chess.Move]:
        return self._board.generate_legal_moves()

    def parse_move(self, text: str) -> chess.Move:
        return self._board.parse_uci(text)

    def move_text(self, move: chess.Move) -> str:
        return move.uci()

    def notation(self, move: chess.Move) -> str:
        return self._board.san(move)

    def push(self, move: chess.Move) -> None:
        self._board.push(move)

    def pop(self) -> chess.Move:
        return self._board.pop()

    def outcome(self) -> Outcome | None:
        outcome = self._board.outcome()
        return Outcome(outcome.winner, _REASONS[outcome.termination]) if outcome else None

    def clock(self) -> int:
        return self._board.halfmove_clock

    def symmetries(self) -> Sequence[Symmetry]:
        return () if self._board.clean_castling_rights() else (_MIRROR,)

    def is_check(self) -> bool:
        return self._board.is_check()

    def is_double_check(self) -> bool:
        return self._board.checkers_mask().bit_count() > 1

    def picture(self) -> Picture:
        return Picture("checkered", (chess_grid(self._board),))

    def touched(self, move: chess.Move) -> tuple[str, ...]:
        return tuple(chess.square_name(end) for part in parts_of(move) for end in (part.from_square, part.to_square))

    def _promotions(self, move: chess.Move) -> list[tuple[str, Piece]]:
        return [(self.touched(move)[1], piece_of(chess.Piece(move.promotion, self.turn)))] if move.promotion else []

    def fork(self, past: int = 0) -> Self:
        game = copy.copy(self)
        game._board = self._board.copy(stack=past)
        return game
