from heterodox.engine.basics cimport Move
from heterodox.engine.search.tree cimport Tree

cdef list wins_in_two(Tree tree)
cdef bint complete_mate(Tree tree, Move* pv, int* length, int score) noexcept nogil
