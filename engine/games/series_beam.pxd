from heterodox.engine.basics cimport Move, u64
from heterodox.engine.games.series cimport Series
from heterodox.engine.games.series_evaluation cimport SeriesEvaluator
from heterodox.engine.search.searcher cimport Searcher

cdef enum:
    MAX_WIDTH = 16384
    MAX_ENDINGS = 4096

    # What a beam looks for.
    GOOD_SERIES = 0
    MATES = 1
    GHOSTS = 2  # series after which the opponent has only moves that end theirs at once

# A move, and the position that it is made from: number `parent` of those kept after `made` moves.
cdef struct Step:
    int score
    int parent
    int made
    Move move

# Keeps the `capacity` best steps that it is offered, with the worst of them first.
cdef struct Heap:
    Step* steps
    int count
    int capacity
    bint overflowed


cdef class Beam:
    cdef const SeriesEvaluator* evaluator
    cdef Beam lender
    cdef bint borrows
    cdef Series* positions
    cdef Step* trail
    cdef u64* seen
    cdef u64 seen_mask
    cdef int goal
    cdef int width
    cdef Heap frontier
    cdef Heap endings
    cdef const Move* first_moves
    cdef int first_move_count

    cdef void run(self, Searcher searcher, const Series* start, int width, int keep, int enough) noexcept nogil
    cdef int expand(self, Searcher searcher, const Series* series, int parent, int made) noexcept nogil
    cdef int score_ending(self, Series* after, bint checks) noexcept nogil
    cdef bint is_new(self, const Series* series) noexcept nogil
    cdef bint is_complete(self) noexcept nogil
    cdef int write_line(self, int ending, Move* line) noexcept nogil
