from heterodox.engine.basics cimport u64
from heterodox.engine.games.progressive.endings.tables cimport EndingTables

# For each square of the mover's king and each of the first piece, some squares of the second.
cdef struct Row:
    u64 squares[64][64]


cdef class TwoPieces(EndingTables):
    cdef int first  # the kinds of the pieces
    cdef int second
    cdef Row checking  # in the row that is being made
    cdef Row possible

    cdef void set_pieces(self, int first, int second) noexcept nogil
