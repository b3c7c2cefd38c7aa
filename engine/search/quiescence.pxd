from heterodox.engine.search.tree cimport Tree

cdef int quiesce(Tree tree, int alpha, int beta, int step) noexcept nogil
