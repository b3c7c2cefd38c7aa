from heterodox.engine.games.series_evaluation cimport SeriesEvaluator
from heterodox.engine.kernel cimport Kernel


cdef class ProgressiveKernel(Kernel):
    cdef SeriesEvaluator evaluator
    cdef int style

    cdef void judge(self) noexcept nogil
