"""Orthodox chess as a `Game`."""

import chess

from ..chessboard.board import ChessBoard
from ..chessboard.game import BoardGame


class ChessGame(BoardGame[ChessBoard]):
    def __init__(self, position: str = chess.STARTING_FEN) -> None:
        super().__init__(ChessBoard(position))

    def can_win_on_time(self, side: chess.Color) -> bool:
        return not self._board.has_insufficient_material(side)
