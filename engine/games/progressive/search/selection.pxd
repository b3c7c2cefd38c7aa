from heterodox.engine.games.progressive.search.expansion cimport Expander
from heterodox.engine.games.progressive.search.tree cimport SeriesTree
from heterodox.engine.kernel cimport Kernel
from heterodox.engine.search.searcher cimport Searcher

# See `settings.py`.
cdef struct Settings:
    int root_mate_share
    int root_beam_share
    int mate_share
    int beam_share
    int exploration
    int spread
    int widening
    int first_beam
    int first_mate
    int root_keep
    int ghost_share


cdef class Selector:
    cdef Kernel kernel
    cdef SeriesTree tree
    cdef Expander expander
    cdef public Settings settings

    cdef void plant(self, Searcher searcher) noexcept nogil
    cdef bint visit(self, Searcher searcher, int index, int height) noexcept nogil
