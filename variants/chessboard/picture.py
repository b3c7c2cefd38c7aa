"""python-chess's pieces and boards, as parts of a picture."""

import functools

import chess

from ..fields import side_letter
from ..picture import Grid, Piece, Square

# Each square, with its name, column and row.
_FROM_THE_TOP = [
    (square, chess.square_name(square), index % 8, index // 8)
    for index, square in enumerate(map(chess.square_mirror, chess.SQUARES))
]


def chess_piece(piece: chess.Piece | None) -> Piece | None:
    return None if piece is None else piece_of(piece)


def piece_of(piece: chess.Piece) -> Piece:
    return _piece(piece.piece_type, piece.color)


@functools.cache
def _piece(kind: chess.PieceType, color: chess.Color) -> Piece:
    return Piece(chess.piece_name(kind), side_letter(color), chess.Piece(kind, color).symbol())


def chess_grid(board: chess.BaseBoard, suffix: str = "", title: str = "") -> Grid:
    pieces = {square: piece_of(piece) for square, piece in board.piece_map().items()}
    squares = tuple(Square(name + suffix, x, y, pieces.get(square)) for square, name, x, y in _FROM_THE_TOP)
    return Grid(tuple("abcdefgh"), tuple("87654321"), squares, title)
