from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.position cimport Board

cdef int VALUES[8]

cdef int exchange_balance(const Board* board, int side, Move move) noexcept nogil
cdef int exchange_score(const Board* board, int side, Move move) noexcept nogil
