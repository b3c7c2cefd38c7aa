from heterodox.engine.basics cimport BLACK, WHITE, Move, mix, u64
from heterodox.engine.chessboard.attacks cimport PAWN
from heterodox.engine.chessboard.position cimport Board
from heterodox.engine.search.heuristics cimport Heuristics


cdef class BoardHeuristics(Heuristics):
    cdef void score_noisy(self, const Move* moves, int* scores, int count) noexcept nogil
    cdef void score_quiets(self, const Move* moves, int* scores, int count) noexcept nogil


cdef inline void board_structure(const Board* board, u64* keys) noexcept nogil:
    """The pawns, and each side's other pieces."""
    cdef u64 pawns = board.kinds[PAWN]
    keys[0] = mix(pawns & board.sides[WHITE]) ^ pawns
    keys[1] = mix(board.sides[WHITE] & ~pawns)
    keys[2] = mix(board.sides[BLACK] & ~pawns)
