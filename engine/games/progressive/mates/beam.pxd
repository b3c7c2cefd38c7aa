from heterodox.engine.basics cimport Move
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.search.gains cimport Gains
from heterodox.engine.search.heap cimport Heap, Step
from heterodox.engine.search.searcher cimport Searcher
from heterodox.engine.search.seen cimport Seen

cdef enum:
    WIDEST_BEAM = 16384
    LONGEST_LINE = 24


cdef class MateBeam:
    cdef Series* layers
    cdef Step* trail
    cdef int kept[LONGEST_LINE]  # how many steps of the trail, for each number of moves made
    cdef Seen seen
    cdef Heap frontier
    cdef Gains gains
    cdef int width
    cdef Move* line
    cdef int length

    cdef bint run(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil
