from heterodox.engine.basics cimport Move, u64
from heterodox.engine.search.worker cimport SearchWorker

cdef struct RootMove:
    const Move* parts
    int length
    int score
    int place  # breaks ties in sorting
    int bonus  # for variety
    u64 nodes  # spent on it in this search


cdef class RootMoves:
    cdef RootMove* moves
    cdef Move* parts
    cdef int count
    cdef bint complete  # they are all that the search may play

    cdef fill(self, SearchWorker worker, object limits, bint only_candidates)
    cdef void sort_from(self, int first) noexcept nogil
    cdef void promote(self, int place, int first) noexcept nogil
    cdef fill_with(self, SearchWorker worker, list turns)
    cdef list parts_of(self, int place)
