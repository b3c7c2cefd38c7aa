"""The progressive games as `Game`s, whose moves are single ones."""

from typing import ClassVar

import chess

from ..chessboard.board import ChessBoard
from ..chessboard.game import BoardGame
from ..errors import MoveError, RulesError
from ..rules import Rules
from .board import LONGEST_SERIES, TOO_LONG, ItalianBoard, ProgressiveBoard, ScottishBoard


class ProgressiveGame(BoardGame[ProgressiveBoard]):
    _board_class: ClassVar[type[ProgressiveBoard]] = ProgressiveBoard

    def __init__(self, position: str | None, rules: Rules) -> None:
        super().__init__(self._board_class(chess.STARTING_FEN if position is None else position))

    def parse_move(self, text: str) -> chess.Move:
        if self.number > LONGEST_SERIES:
            raise MoveError(TOO_LONG)
        return ChessBoard.parse_uci(self._board, text)  # a game's moves are single ones

    def series(self) -> tuple[int, int]:
        return self._board._made, self.number

    def check_limits(self) -> None:
        if self.number > LONGEST_SERIES:
            raise RulesError(TOO_LONG)


class ScottishGame(ProgressiveGame):
    _board_class = ScottishBoard


class ItalianGame(ProgressiveGame):
    _board_class = ItalianBoard

    def explain_ending(self) -> str:
        if any(self.legal_moves()) or not any(ScottishGame(self.position(), Rules()).legal_moves()):
            return ""
        ending, moves = ("Checkmate", "escape") if self.is_check() else ("Stalemate", "move")
        return f"{ending}: every {moves} would give check, which only the last move of a full series may do"
