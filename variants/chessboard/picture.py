"""python-chess's pieces and boards, as parts of a picture."""

import functools
import itertools

import chess

from ..fields import side_letter
from ..picture import Grid, Piece, Square


def chess_piece(piece: chess.Piece | None) -> Piece | None:
    return None if piece is None else piece_of(piece)


def piece_of(piece: chess.Piece) -> Piece:
    return _piece(piece.piece_type, piece.color)


@functools.cache
def _piece(kind: chess.PieceType, color: chess.Color) -> Piece:
    return Piece(chess.piece_name(kind), side_letter(color), chess.Piece(kind, color).symbol())


@functools.cache
def _squares(suffix: str, piece: Piece | None) -> tuple[Square, ...]:
    """Each square from the top, with this piece on it."""
    names = (chess.square_name(chess.square_mirror(square)) + suffix for square in chess.SQUARES)
    return tuple(Square(name, index % 8, index // 8, piece) for index, name in enumerate(names))


def chess_grid(board: chess.BaseBoard, suffix: str = "", title: str = "") -> Grid:
    squares = list(_squares(suffix, None))
    for kind, color in itertools.product(chess.PIECE_TYPES, chess.COLORS):
        if pieces := board.pieces_mask(kind, color):
            occupied = _squares(suffix, _piece(kind, color))
            for index in chess.scan_reversed(chess.flip_vertical(pieces)):
                squares[index] = occupied[index]
    return Grid(tuple("abcdefgh"), tuple("87654321"), tuple(squares), title)
