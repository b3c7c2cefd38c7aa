"""python-chess's pieces and boards, as parts of a picture."""

import chess

from ..fields import side_letter
from ..picture import Grid, Piece, Square


def chess_piece(piece: chess.Piece | None) -> Piece | None:
    return None if piece is None else piece_of(piece)


def piece_of(piece: chess.Piece) -> Piece:
    return Piece(chess.piece_name(piece.piece_type), side_letter(piece.color), piece.symbol())


def chess_grid(board: chess.BaseBoard, suffix: str = "", title: str = "") -> Grid:
    squares = tuple(
        Square(chess.square_name(square) + suffix, index % 8, index // 8, chess_piece(board.piece_at(square)))
        for index, square in enumerate(chess.square_mirror(square) for square in chess.SQUARES)
    )
    return Grid(tuple("abcdefgh"), tuple("87654321"), squares, title)
