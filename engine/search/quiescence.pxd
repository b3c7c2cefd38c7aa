from heterodox.engine.search.worker cimport SearchWorker

cdef int quiesce(SearchWorker worker, int alpha, int beta, bint is_pv, int step) noexcept nogil
