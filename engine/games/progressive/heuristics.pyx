"""Move ordering for alpha-beta, which plays the games whose series are all short."""

from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.attacks cimport QUEEN
from heterodox.engine.chessboard.exchange cimport VALUES
from heterodox.engine.chessboard.heuristics cimport BoardHeuristics
from heterodox.engine.chessboard.position cimport promotion_of, victim_square
from heterodox.engine.games.progressive.series cimport CAPTURE, Series
from heterodox.engine.kernel cimport state


cdef class SeriesHeuristics(BoardHeuristics):
    cdef void score_noisy(self, const Move* moves, int* scores, int count) noexcept nogil:
        """A captor that may move again need not wait to be taken back."""
        cdef const Series* series = <Series*>state(self.kernel)
        cdef int index
        if series.left == 1 or series.rules.ending & CAPTURE:
            BoardHeuristics.score_noisy(self, moves, scores, count)
            return
        for index in range(count):
            scores[index] = VALUES[series.position.board.pieces[victim_square(moves[index])] & 7]
            if promotion_of(moves[index]) == QUEEN:
                scores[index] += VALUES[QUEEN]
