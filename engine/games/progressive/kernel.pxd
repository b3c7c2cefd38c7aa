from heterodox.engine.games.progressive.series cimport Rules
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, frame, repeats


cdef class SeriesKernel(Kernel):
    cdef Rules rules
    cdef bint is_short  # its series are short enough for alpha-beta


cdef inline bint has_draw(Kernel kernel) noexcept nogil:
    """By material, the clock or repetition. A mate on the same move comes first."""
    cdef const Frame* now = frame(kernel)
    return now.verdict == DRAWN or (now.part == 0 and (now.clock >= kernel.clock_limit or repeats(kernel, now.turn)))
