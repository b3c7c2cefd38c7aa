"""Orthodox chess needs only what all chessboards share."""

from heterodox.engine.chessboard.heuristics cimport BoardHeuristics


cdef class ChessHeuristics(BoardHeuristics):
    pass
