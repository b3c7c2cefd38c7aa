from heterodox.engine.basics cimport Move
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.games.progressive.endings.probe cimport Endings
from heterodox.engine.games.progressive.mates.finder cimport MateFinder
from heterodox.engine.games.progressive.search.goals cimport GoodSeries
from heterodox.engine.games.progressive.search.killers cimport Killers
from heterodox.engine.games.progressive.search.tree cimport SeriesTree
from heterodox.engine.games.progressive.series cimport MAX_SERIES, Series
from heterodox.engine.kernel cimport Kernel, duplicate, make_in_place, state
from heterodox.engine.search.beam cimport Beam
from heterodox.engine.search.searcher cimport Searcher

cdef enum:
    MAX_HEIGHT = 32


cdef class Expander:
    cdef Kernel kernel
    cdef Evaluator evaluator
    cdef readonly SeriesTree tree
    cdef Endings endings
    cdef GoodSeries good_series
    cdef Beam beam
    cdef Beam ghosts
    cdef MateFinder finder
    cdef Killers mates[MAX_HEIGHT + 2]  # by height
    cdef Killers favourites[MAX_HEIGHT + 2]
    cdef Move line[MAX_SERIES]
    cdef Move reply[MAX_SERIES]
    cdef public int margin
    cdef int wanted  # how many series the root must have
    cdef bytes stored_beginnings
    cdef const Move* beginnings  # one of which the root's series must have; each ends with NO_MOVE
    cdef int beginning_count

    cdef set_beginnings(self, list beginnings)
    cdef void begin(self, int wanted) noexcept nogil
    cdef void try_killers(self, Searcher searcher, int node, int height) noexcept nogil
    cdef bint find_mate(self, Searcher searcher, int node, int height, int width) noexcept nogil
    cdef void find_series(self, Searcher searcher, int node, int height, int width, int keep) noexcept nogil
    cdef void find_ghosts(self, Searcher searcher, int node, int height, int width, int keep) noexcept nogil


cdef inline Series* current(Kernel kernel) noexcept nogil:
    return <Series*>state(kernel)


cdef inline void enter_line(Kernel kernel, const Move* line, int length) noexcept nogil:
    """Step to the position after some moves. One `unmake` comes back."""
    cdef int index
    duplicate(kernel)
    for index in range(length):
        make_in_place(kernel, line[index])
