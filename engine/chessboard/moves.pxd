from heterodox.engine.basics cimport Move, u64
from heterodox.engine.chessboard.position cimport Board

cdef enum:
    # At most 16 pieces reach one square: the nearest in each direction, and eight knights. Each of the 22 ways for
    # a pawn to reach the last rank adds three moves, and castling adds two.
    MAX_BOARD_MOVES = 64 * 16 + 22 * 3 + 2

cdef int generate_moves(
    const Board* board, int side, int stage, u64 castling, u64 passed, bint guard_king, Move* moves
) noexcept nogil
cdef bint en_passant_is_safe(const Board* board, int side, int origin, int target) noexcept nogil
