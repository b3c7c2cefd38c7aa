"""The planes of features that a chessboard has."""

from ..evaluation.layout import Plane, facts

PIECE_NAMES = ("pawns", "knights", "bishops", "rooks", "queens", "king")


def squares(name: str) -> Plane:
    return Plane(name, 8, 8)


def pawn_squares(name: str) -> Plane:
    return Plane(name, 8, 6, first=8)


PIECES = (pawn_squares(PIECE_NAMES[0]), *map(squares, PIECE_NAMES[1:]))


def board_planes(threat_bits: int) -> tuple[Plane, ...]:
    return *PIECES, pawn_squares("passed pawns"), facts("threats", threat_bits)
