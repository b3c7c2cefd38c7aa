"""The base class through which a search scores a kernel's position.

The kernel holds the state of every ply of the line, so an evaluator can see what each part changed.
"""

from heterodox.engine.kernel cimport Kernel

from heterodox.engine.evaluation.weights import packed


cdef class Evaluator:
    def __init__(self, Kernel kernel, dict weights):
        self.kernel = kernel
        self.set_weights(packed(weights))

    cdef set_weights(self, dict weights):
        raise NotImplementedError

    cdef int evaluate(self) noexcept nogil:
        """The worth of the kernel's position to the side to move."""
        return 0

    def evaluation(self):
        return self.evaluate()
