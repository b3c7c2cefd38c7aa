cdef class Control:
    cdef volatile bint halted
    cdef volatile bint timed
    cdef volatile double start
    cdef volatile double soft
    cdef volatile double hard
    cdef volatile double forced

    cdef bint must_stop(self) noexcept nogil
    cdef bint may_finish_early(self) noexcept nogil
    cdef bint should_finish(self, bint has_choice, double stretch=*) noexcept nogil
