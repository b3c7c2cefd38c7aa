from heterodox.engine.games.progressive.series cimport Series

cdef int mate_heuristic(const Series* series) noexcept nogil
