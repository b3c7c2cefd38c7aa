from heterodox.engine.basics cimport Move
from heterodox.engine.games.progressive.cover cimport CoverBound
from heterodox.engine.games.progressive.exhaustive cimport ExhaustiveSearch
from heterodox.engine.games.progressive.hunt cimport MateHunt
from heterodox.engine.games.progressive.series cimport MAX_SERIES, Series
from heterodox.engine.proof.table cimport ProofTable
from heterodox.engine.search.searcher cimport Searcher


cdef class MateFinder:
    cdef Move line[MAX_SERIES]
    cdef int length
    cdef bint exhausted
    cdef const Move* first_moves
    cdef int first_move_count
    cdef readonly ProofTable table
    cdef CoverBound bound
    cdef ExhaustiveSearch exhaustive
    cdef MateHunt hunt

    cdef bint find(self, Searcher searcher, int width) noexcept nogil
    cdef bint find_from(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil
    cdef bint find_after(self, Searcher searcher, const Series* start, Move first, int width) noexcept nogil
