from heterodox.engine.basics cimport Move, u32, u64
from heterodox.engine.games.progressive.mates.cover cimport CoverBound
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.search.heap cimport Heap, Step
from heterodox.engine.search.searcher cimport Searcher

cdef enum:
    WIDEST_BEAM = 16384
    CROWD_SLOTS = 1024


cdef class MateBeam:
    cdef CoverBound bound
    cdef Series* layers
    cdef Step* trail
    cdef u64* seen
    cdef u64 seen_mask
    cdef Heap frontier
    cdef u64 first_squares  # of the mover's pieces
    cdef u32 crowds[2][CROWD_SLOTS]
    cdef int width
    cdef Move* line
    cdef int length

    cdef bint run(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil
