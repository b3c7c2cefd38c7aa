from heterodox.engine.basics cimport Move, u64
from heterodox.engine.games.progressive.cover cimport CoverBound
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.search.heap cimport Heap, Step
from heterodox.engine.search.searcher cimport Searcher

cdef enum:
    WIDEST_HUNT = 16384


cdef class MateHunt:
    cdef CoverBound bound
    cdef Series* layers
    cdef Step* trail
    cdef u64* seen
    cdef u64 seen_mask
    cdef Heap frontier
    cdef int width
    cdef Move* line
    cdef int length

    cdef bint run(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil
