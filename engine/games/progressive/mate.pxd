from heterodox.engine.basics cimport Move, u64
from heterodox.engine.games.progressive.series cimport MAX_SERIES, Series
from heterodox.engine.search.beam cimport Beam
from heterodox.engine.search.searcher cimport Searcher


cdef class MateFinder:
    cdef Move line[MAX_SERIES]
    cdef int length
    cdef Beam beam
    cdef u64 last_node
    cdef bint exhausted
    cdef const Move* first_moves
    cdef int first_move_count

    cdef bint find(self, Searcher searcher, int width) noexcept nogil
    cdef bint hunt(self, Searcher searcher, const Series* start, int width) noexcept nogil
    cdef bint exhaust(self, Searcher searcher, const Series* start, u64 budget) noexcept nogil
    cdef bint search(self, Searcher searcher, const Series* series, int made) noexcept nogil
    cdef bint pad(self, const Series* start) noexcept nogil
