from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.evaluation cimport Placement
from heterodox.engine.search.heuristics cimport Heuristics


cdef class BoardHeuristics(Heuristics):
    cdef const Placement* placement

    cdef void score_quiets(self, const Move* moves, int* scores, int count) noexcept nogil
