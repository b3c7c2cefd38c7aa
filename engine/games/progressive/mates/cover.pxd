from heterodox.engine.basics cimport u64
from heterodox.engine.chessboard.attacks cimport KING
from heterodox.engine.games.progressive.series cimport Series

cdef enum:
    COVER_MOVES = 8  # with one move fewer than this, any piece covers all that it ever can

# What one piece can attack of the nine squares around a king, the king's own included, within some number of moves.
cdef struct Cover:
    u64 squares  # each from somewhere
    int most  # of them at once

cdef struct Covers:
    Cover pieces[KING + 1][64][COVER_MOVES]  # by kind, square and moves; kind 0 is a black pawn


cdef class CoverBound:
    cdef u64 filled  # the king's squares whose covers it has seen to

    cdef bint allows_mate(self, const Series* series, int moves) noexcept nogil
