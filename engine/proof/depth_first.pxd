from heterodox.engine.basics cimport Move
from heterodox.engine.proof.prover cimport Branch, Prover

cdef int list_branches(Prover prover, Move hint, Branch* branches) noexcept nogil
cdef void reward(Prover prover, Move move, int turns) noexcept nogil
cdef int search_depth_first(Prover prover, int turns, Branch* branches) noexcept nogil
