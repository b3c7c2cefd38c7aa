from heterodox.engine.basics cimport BLACK, WHITE, Move, bit, mix, u64
from heterodox.engine.chessboard.attacks cimport PAWN, TABLES, piece_attacks
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of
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


cdef inline bint checks_from(const Board* board, int side, int kind, int origin, int target) noexcept nogil:
    """Whether a piece that moves so attacks the enemy king itself."""
    cdef int king = king_of(board, side ^ 1)
    if kind == PAWN:
        return TABLES.pawn[side][target] & bit(king) != 0
    return piece_attacks(kind, target, board.kinds[OCCUPIED] & ~bit(origin)) & bit(king) != 0
