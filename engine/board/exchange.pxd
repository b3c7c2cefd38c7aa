from heterodox.engine.basics cimport Move
from heterodox.engine.board.position cimport Board

cdef int VALUES[8]

cdef int exchange_rank(const Board* board, int side, Move move) noexcept nogil
