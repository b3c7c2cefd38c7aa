from heterodox.engine.basics cimport Move, u64
from heterodox.engine.search.branching cimport BranchingSearcher, SideLine
from heterodox.training.games cimport GameHeader, GameStep

cdef enum:
    LINES_PER_TURN = 64


cdef class SideLines:
    cdef char* games
    cdef size_t size
    cdef int positions
    cdef u64 random_state
    cdef SideLine lines[LINES_PER_TURN]

    cdef void clear(self) noexcept nogil
    cdef bint is_sample(self, int made, int length) noexcept nogil
    cdef void collect(
        self, BranchingSearcher searcher, const GameStep* past, int past_count, const Move* turn, int length, u64 nodes
    ) noexcept nogil
    cdef bytes stored(self, GameHeader game)
