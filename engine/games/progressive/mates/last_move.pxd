from heterodox.engine.basics cimport Move
from heterodox.engine.games.progressive.series cimport Series

cdef bint is_parried(const Series* series, int piece, int origin, int target, int checker) noexcept nogil
cdef Move mating_move(const Series* series) noexcept nogil
cdef Move early_mating_move(const Series* series) noexcept nogil
