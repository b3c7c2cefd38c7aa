cdef class Control:
    cdef volatile bint halted
    cdef volatile bint timed
    cdef volatile double start
    cdef volatile double soft
    cdef volatile double hard

    cdef bint must_stop(self) noexcept nogil
    cdef bint should_finish(self, bint settled, double stretch=*) noexcept nogil
