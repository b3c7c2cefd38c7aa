from heterodox.engine.basics cimport UNBOUNDED, Move, u16, u32, u64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport Kernel
from heterodox.engine.search.heap cimport Heap, Step
from heterodox.engine.search.searcher cimport Searcher

cdef enum:
    MAX_WIDTH = 16384
    MAX_ENDINGS = 4096
    UNWANTED = -UNBOUNDED
    GAIN_SLOTS = 4096
    NO_PRUNING = UNBOUNDED

# What a part has added to the score of the positions that it was made in, at one step of one beam.
cdef struct Gain:
    u32 stamp
    int most
    u16 tries
    u16 ends_turn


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
    cdef u64* seen
    cdef u64 seen_mask
    cdef int width
    cdef Heap frontier
    cdef Heap endings
    cdef int margin
    cdef u32 stamp
    cdef Gain gains[GAIN_SLOTS]

    cdef void run(self, Searcher searcher, int parts, int width, int keep, int enough) noexcept nogil
    cdef bint is_complete(self) noexcept nogil
    cdef int write_line(self, int ending, Move* line) noexcept nogil
