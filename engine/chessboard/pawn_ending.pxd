from heterodox.engine.chessboard.position cimport Board

cdef bint pawn_wins(const Board* board, int side, int mover) noexcept nogil
