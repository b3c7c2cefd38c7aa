from heterodox.engine.kernel cimport Kernel


cdef class Evaluator:
    cdef Kernel kernel

    cdef set_weights(self, dict weights)
    cdef int evaluate(self) noexcept nogil
