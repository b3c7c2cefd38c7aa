from heterodox.engine.search.worker cimport SearchWorker

cdef int search(SearchWorker worker, int alpha, int beta, int depth, int kind) noexcept nogil
cdef int search_root_move(SearchWorker worker, int alpha, int beta, int depth, int place) noexcept nogil
