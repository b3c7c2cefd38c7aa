from heterodox.engine.basics cimport Move
from heterodox.engine.games.progressive.series cimport Series

cdef int keep_preparing_moves(const Series* series, Move* moves, int count) noexcept nogil
