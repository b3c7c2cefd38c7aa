from heterodox.engine.basics cimport u64
from heterodox.engine.games.progressive.endings.tables cimport EndingTables

cdef enum:
    PAWNS = 0
    ROOKS = 1
    QUEENS = 2
    ENDING_KINDS = 3

# A row: for each kind of piece and each square of the mover's king, the squares of the piece. The attacker is White.
cdef struct Wins:
    u64 squares[ENDING_KINDS][64]


cdef class ThreeMen(EndingTables):
    pass
