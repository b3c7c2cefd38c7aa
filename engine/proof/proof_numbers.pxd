from heterodox.engine.proof.prover cimport Prover

cdef int search_forcing(Prover prover, int turns) noexcept nogil
