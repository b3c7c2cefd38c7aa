from heterodox.engine.basics cimport Move
from heterodox.engine.games.progressive.mates.beam cimport MateBeam
from heterodox.engine.games.progressive.mates.exhaustive cimport ExhaustiveSearch
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.proof.table cimport ProofTable
from heterodox.engine.search.searcher cimport Searcher


cdef class MateFinder:
    cdef int length
    cdef bint exhausted
    cdef readonly ProofTable table
    cdef ExhaustiveSearch exhaustive
    cdef MateBeam beam

    cdef bint find_from(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil
