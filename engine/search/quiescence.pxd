from heterodox.engine.search.tree cimport Tree

cdef int quiesce(Tree tree, int alpha, int beta, bint is_pv, int step) noexcept nogil
