from heterodox.engine.basics cimport MAX_PLY, Move
from heterodox.engine.kernel cimport Kernel
from heterodox.engine.search.picker cimport Memory, Picker
from heterodox.engine.search.searcher cimport Searcher


cdef class AlphaBeta(Searcher):
    cdef Kernel kernel
    cdef Memory* memory
    cdef Move* moves
    cdef int* ranks
    cdef Move lines[MAX_PLY + 1][MAX_PLY + 1]
    cdef int line_lengths[MAX_PLY + 1]
    cdef int standings[MAX_PLY + 1]  # the evaluation at the start of each turn of the line
    cdef bint passed[MAX_PLY + 1]  # the last turn was a null move
    cdef int root_turn
    cdef int root_depth
    cdef int seldepth
    cdef bint exhaustive

    cdef void reset(self) noexcept nogil
    cdef int search_child(self, int alpha, int beta, int depth, int place) noexcept nogil
