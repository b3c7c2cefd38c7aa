"""Graveyard chess as a `Game`."""

import chess

from ..chessboard.file_board import board_class
from ..chessboard.game import BoardGame
from ..chessboard.picture import piece_of
from ..gesture import PlacedPiece, places_of
from ..picture import Picture
from .board import GraveyardBoard
from .levels import level_suffix, picture_of, split_level
from .rules import GraveyardRules


class GraveyardGame(BoardGame[GraveyardBoard]):
    def __init__(self, position: str | None, rules: GraveyardRules) -> None:
        kind = board_class(GraveyardBoard, rules, "graveyard", chess.STARTING_FEN)
        super().__init__(kind() if position is None else kind(position))

    def settings(self) -> dict[str, int]:
        return {"graveyards": len(self._board._graveyards)}

    def picture(self) -> Picture:
        return picture_of(self._board._levels())

    def chain(self, move: chess.Move) -> list[PlacedPiece]:
        self.push(move)
        captures = self._board._captures
        self.pop()
        places = places_of(self.picture()) if captures else {}
        return [
            PlacedPiece(places[chess.square_name(square) + level_suffix(level)], piece_of(piece))
            for level, square, piece in captures
        ]

    def hidden_checks(self) -> list[tuple[str, str]]:
        king = self._board.king(self.turn)
        return [
            (chess.square_name(origin) + level_suffix(level), chess.square_name(king) + level_suffix(level))
            for level, captors in enumerate(self._board._captors_by_level(not self.turn, None))
            for origin in chess.scan_forward(captors)
            if level and king is not None
        ]

    def touched(self, move: chess.Move) -> tuple[str, ...]:
        return tuple(name + level_suffix(split_level(move)[1]) for name in super().touched(move))
