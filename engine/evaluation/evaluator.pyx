"""The base class through which a search scores a kernel's position.

The kernel holds the state of every ply of the line, so an evaluator can see what each part changed.
"""


cdef class Evaluator:
    cdef int evaluate(self) noexcept nogil:
        """The worth of the kernel's position to the side to move."""
        return 0

    cdef bint is_known(self) noexcept nogil:
        """Whether the position is an ending that is known: a draw, or a win by a known method."""
        return False

    def evaluation(self):
        return self.evaluate()
