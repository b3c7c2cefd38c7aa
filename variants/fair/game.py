"""Fair chess as a `Game`."""

from collections.abc import Sequence

import chess

from ..chessboard.board import Turn
from ..chessboard.game import BoardGame
from ..rules import Rules
from ..symmetry import Symmetry
from .board import FairBoard


class FairGame(BoardGame[FairBoard]):
    def __init__(self, position: str | None, rules: Rules) -> None:
        super().__init__(FairBoard(chess.STARTING_FEN if position is None else position))

    def next_parts(self, parts: Sequence[str] = ()) -> list[str]:
        board = self._board
        singles = board._single_moves()
        if not parts:
            return [move.uci() for move in singles]
        made = self.parse_move(",".join(parts))
        if isinstance(made, Turn):
            return [""]
        return ["", *(move.uci() for move in singles if board._objection_to_pair(made, move) is None)]

    def _bare_number(self) -> int:
        return 1 if self._board._is_first_turn() else 2

    def symmetries(self) -> Sequence[Symmetry]:
        return () if self._board._is_first_turn() else super().symmetries()
