from heterodox.engine.games.progressive.series cimport Series

cdef int mate_prospect(const Series* series) noexcept nogil
