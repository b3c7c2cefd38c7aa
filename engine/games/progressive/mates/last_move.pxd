from heterodox.engine.basics cimport Move
from heterodox.engine.games.progressive.series cimport Series

cdef Move mating_move(const Series* series) noexcept nogil
cdef Move early_mating_move(const Series* series) noexcept nogil
