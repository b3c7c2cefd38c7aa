"""The evaluation of orthodox chess."""

from heterodox.engine.chessboard.evaluation cimport (
    Attacks, BoardEvaluator, blend, for_side, judge_ending, phase_of, score_board
)
from heterodox.engine.chessboard.position cimport Board
from heterodox.engine.kernel cimport frame, state


cdef class ChessEvaluator(BoardEvaluator):
    cdef int evaluate(self) noexcept nogil:
        cdef Board* board = <Board*>state(self.kernel)
        cdef Attacks attacks
        cdef int side = frame(self.kernel).side
        cdef int score = blend(score_board(&self.terms, board, side, &attacks), phase_of(board))
        return for_side(judge_ending(board, score), side)
