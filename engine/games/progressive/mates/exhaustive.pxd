from heterodox.engine.basics cimport Move, u64
from heterodox.engine.games.progressive.mates.cover cimport CoverBound
from heterodox.engine.games.progressive.mates.sleep_set cimport SleepSet
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.proof.table cimport Identity, ProofTable
from heterodox.engine.search.searcher cimport Searcher


cdef class ExhaustiveSearch:
    cdef ProofTable table
    cdef CoverBound bound
    cdef Move* moves
    cdef SleepSet* asleep  # by the moves made, after an empty one
    cdef Move* line
    cdef int length
    cdef bint exhausted
    cdef u64 last_node
    cdef int slack
    cdef u64 stamp
    cdef bint may_grow

    cdef bint run(self, Searcher searcher, const Series* start, u64 budget, Move* line) noexcept nogil
    cdef Identity identify(self, const Series* series) noexcept nogil
    cdef bint search(self, Searcher searcher, const Series* series, int made, Move* moves) noexcept nogil
    cdef bint try_moves(self, Searcher searcher, const Series* series, int made, Move* moves) noexcept nogil
