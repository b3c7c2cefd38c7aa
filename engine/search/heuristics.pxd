from heterodox.engine.basics cimport Move
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport Kernel

cdef enum:
    # What the candidates of a position leave out.
    OMITS_NOTHING = 0
    OMITS_LOSSES = 1  # only parts that let the opponent win at once, so the search stays exact
    OMITS_UNLIKELY = 2


cdef class Heuristics:
    cdef Kernel kernel
    cdef Evaluator evaluator

    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil
    cdef bint allows_null_move(self) noexcept nogil
    cdef int generate_candidates(self, int stage, Move* moves) noexcept nogil
    cdef int omissions(self) noexcept nogil
