from heterodox.engine.basics cimport Move
from heterodox.engine.board.evaluation cimport Placement
from heterodox.engine.board.position cimport Board

cdef void rank_moves(
    const Placement* placement, const Board* board, int side, int stage, const Move* moves, int* ranks, int count
) noexcept nogil
cdef void rank_quiets(
    const Placement* placement, const Board* board, int side, const Move* moves, int* ranks, int count
) noexcept nogil
