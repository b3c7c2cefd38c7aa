from heterodox.engine.basics cimport Move
from heterodox.engine.search.searcher cimport Searcher

cdef enum:
    LONGEST_SIDE_LINE = 256

# Parts from the kernel's position. Those from `turn` on are the best turn that was found there, with its score.
cdef struct SideLine:
    int turn
    int length
    int score
    Move parts[LONGEST_SIDE_LINE]


cdef class BranchingSearcher(Searcher):
    cdef bint next_side_line(self, SideLine* line) noexcept nogil
