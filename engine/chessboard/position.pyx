"""A board of chess pieces, and its strings."""

from libc.string cimport memset

from heterodox.engine.basics cimport BLACK, WHITE, Move, bit, u64
from heterodox.engine.chessboard.attacks cimport TABLES

cdef str SYMBOLS = ".PNBRQK..pnbrqk"
cdef list SQUARE_NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]


cdef int read_square(str name):
    return SQUARE_NAMES.index(name)


cdef str square_name(int square):
    return SQUARE_NAMES[square]


cdef int read_piece(str symbol):
    return SYMBOLS.index(symbol)


cdef u64 read_board(Board* board, str text, int first_square, int row_step) except? 0:
    """Read rows of FEN, the first of which starts at `first_square`, and return the key of their pieces."""
    cdef u64 key = 0
    cdef int square, piece
    memset(board, 0, sizeof(Board))
    for row in text.split("/"):
        square = first_square
        for symbol in row:
            if symbol.isdigit():
                square += int(symbol)
            else:
                piece = read_piece(symbol)
                put(board, piece, square)
                key ^= TABLES.keys[piece][square]
                square += 1
        first_square += row_step
    return key


cdef int read_position(Position* position, str pieces, str side, str castling) except -1:
    """Read the first three fields of FEN, and return the side to move."""
    position.key = read_board(&position.board, pieces, 56, -8)
    position.castling = position.passed = 0
    for letter, square in (("Q", 0), ("K", 7), ("q", 56), ("k", 63)):
        if letter in castling:
            position.castling |= bit(square)
    return WHITE if side == "w" else BLACK


cdef str promotion_letter(int kind):
    return SYMBOLS[8 + kind] if kind else ""


cdef str move_text(Move move):
    return square_name(origin_of(move)) + square_name(target_of(move)) + promotion_letter(promotion_of(move))
