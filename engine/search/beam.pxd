from heterodox.engine.basics cimport UNBOUNDED, Move
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport Kernel
from heterodox.engine.search.gains cimport Gains
from heterodox.engine.search.heap cimport Heap, Step
from heterodox.engine.search.searcher cimport Searcher
from heterodox.engine.search.seen cimport Seen

cdef enum:
    MAX_WIDTH = 16384
    MAX_ENDINGS = 4096
    UNWANTED = -UNBOUNDED
    NO_PRUNING = UNBOUNDED


cdef class Goal:
    cdef Kernel kernel
    cdef Evaluator evaluator

    cdef Move look_from(self) noexcept nogil
    cdef int score_midway(self) noexcept nogil
    cdef int score_ending(self, Heap* endings) noexcept nogil
    cdef int score_stuck(self) noexcept nogil


cdef class Beam:
    cdef Kernel kernel
    cdef Goal goal
    cdef Beam lender
    cdef bint borrows
    cdef char* snapshots
    cdef Step* trail
    cdef Seen seen
    cdef int width
    cdef Heap frontier
    cdef Heap endings
    cdef int margin
    cdef Gains gains

    cdef void run(self, Searcher searcher, int parts, int width, int keep, int enough) noexcept nogil
    cdef bint is_complete(self) noexcept nogil
    cdef int write_line(self, int ending, Move* line) noexcept nogil
