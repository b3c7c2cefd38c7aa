"""Move ordering in fair chess."""

from heterodox.engine.basics cimport END_TURN, Move
from heterodox.engine.chessboard.heuristics cimport BoardHeuristics


cdef class FairHeuristics(BoardHeuristics):
    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil:
        if count and moves[count - 1] == END_TURN:  # a second move is nearly always better than none
            count -= 1
            scores[count] = -1
        BoardHeuristics.score_moves(self, stage, moves, scores, count)
