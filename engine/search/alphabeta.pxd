from heterodox.engine.search.tree cimport Tree

cdef int search(Tree tree, int alpha, int beta, int depth, int kind) noexcept nogil
cdef int search_root_move(Tree tree, int alpha, int beta, int depth, int place) noexcept nogil
