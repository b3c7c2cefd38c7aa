"""What orthodox chess adds to the heuristics of all chessboards."""

from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.exchange cimport exchange_balance, exchange_score
from heterodox.engine.chessboard.heuristics cimport BoardHeuristics
from heterodox.engine.chessboard.position cimport CASTLING, Board
from heterodox.engine.kernel cimport frame, state


cdef class ChessHeuristics(BoardHeuristics):
    cdef int net_gain(self, Move move, int gain) noexcept nogil:
        return exchange_balance(<Board*>state(self.kernel), frame(self.kernel).side, move)

    cdef int quiet_loss(self, Move move) noexcept nogil:
        if move & CASTLING:
            return 0
        return -exchange_score(<Board*>state(self.kernel), frame(self.kernel).side, move)
