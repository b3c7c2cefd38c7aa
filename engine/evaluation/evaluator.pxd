from heterodox.engine.kernel cimport Kernel


cdef class Evaluator:
    cdef Kernel kernel

    cdef int evaluate(self) noexcept nogil
    cdef bint is_known(self) noexcept nogil
