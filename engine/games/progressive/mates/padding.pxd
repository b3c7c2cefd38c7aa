from heterodox.engine.basics cimport Move
from heterodox.engine.games.progressive.series cimport Series

cdef int legal_length(const Series* start, Move* line, int length) noexcept nogil
