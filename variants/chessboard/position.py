"""Reading and checking the fields of FEN, for the games on 8x8 boards."""

import chess

from ..errors import PositionError, quote
from ..fields import read_rows, side_name

FEN_FIELDS = ("board", "side", "castling", "en-passant", "clock", "number")
PIECE_SYMBOLS = "PNBRQKpnbrqk"


def read_board(text: str) -> chess.BaseBoard:
    read_rows(text, 8, 8, PIECE_SYMBOLS)
    board = chess.BaseBoard(text)
    if stranded := board.pawns & chess.BB_BACKRANKS:
        raise PositionError(f"no pawn can stand on {chess.square_name(chess.lsb(stranded))}")
    return board


def check_kings(board: chess.BaseBoard) -> None:
    for color in chess.COLORS:
        count = board.pieces_mask(chess.KING, color).bit_count()
        if count != 1:
            raise PositionError(f"{side_name(color)} has {count or 'no'} kings and must have one")


def read_castling(text: str, board: chess.BaseBoard) -> chess.Bitboard:
    """The rooks that may castle. Rights that the board doesn't support are dropped."""
    if text != "-" and (len(text) > 4 or set(text) - set("KQABCDEFGHkqabcdefgh")):
        raise PositionError(f"the castling rights are - or letters of KQkq, not {quote(text)}", culprit=text)
    rights = chess.BB_EMPTY
    for letters, color, king, rook in (
        ("KH", chess.WHITE, chess.E1, chess.BB_H1),
        ("QA", chess.WHITE, chess.E1, chess.BB_A1),
        ("kh", chess.BLACK, chess.E8, chess.BB_H8),
        ("qa", chess.BLACK, chess.E8, chess.BB_A8),
    ):
        if set(letters) & set(text) and board.king(color) == king:
            rights |= rook & board.pieces_mask(chess.ROOK, color)
    return rights


def read_passed_square(text: str) -> chess.Square:
    if text not in chess.SQUARE_NAMES:
        raise PositionError(f"the en passant field is - or a square, not {quote(text)}", culprit=text)
    return chess.parse_square(text)


def pawn_has_passed(board: chess.BaseBoard, color: chess.Color, square: chess.Square) -> bool:
    """Whether a pawn of this colour stands where a double step over the square would end."""
    rank, forward = (2, 8) if color else (5, -8)
    return chess.square_rank(square) == rank and board.piece_at(square + forward) == chess.Piece(chess.PAWN, color)


def read_en_passant(text: str, board: chess.BaseBoard, turn: chess.Color) -> chess.Square | None:
    """The en passant square, or None unless the last move can have been a double step over it."""
    if text in ("", "-"):
        return None
    square = read_passed_square(text)
    if not pawn_has_passed(board, not turn, square):
        return None
    origin = square + (8 if turn else -8)
    return None if board.piece_at(square) or board.piece_at(origin) else square


def pieces_key(board: chess.BaseBoard) -> tuple[chess.Bitboard, ...]:
    """It is the same for two boards if their pieces are."""
    white = board.occupied_co[chess.WHITE]
    return board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings, white


def copy_pieces(source: chess.BaseBoard, target: chess.BaseBoard) -> None:
    target.pawns, target.knights, target.bishops = source.pawns, source.knights, source.bishops
    target.rooks, target.queens, target.kings = source.rooks, source.queens, source.kings
    target.occupied, target.promoted = source.occupied, chess.BB_EMPTY
    for color in chess.COLORS:
        target.occupied_co[color] = source.occupied_co[color]
