from heterodox.engine.basics cimport NO_SCORE, PROVED, magnitude, u64
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.search.control cimport Control

cdef enum:
    HORIZON = 20  # in series, both sides' counted; the slowest wins, with a pawn, take 18
    CACHED_LENGTHS = 32
    ENDING_KINDS = 3  # a pawn, a rook and a queen; a lone knight or bishop is a draw
    # Less its series: for a pawn's win that may take more quiet series than the rules allow.
    PROBABLE_WIN = 1500

# The positions that the attacker wins, with the waiting side's king on some one square: for each kind of piece and each
# square of the mover's king, the squares of the piece. The attacker is White.
cdef struct Wins:
    u64 squares[ENDING_KINDS][64]

# At the start of a series, by the square of the waiting king.
cdef struct WinTable:
    int length
    Wins by_king[64]

# Within a series, by the moves that are left. Those beyond `count` repeat the last two.
cdef struct Layers:
    int length
    int king
    int count
    Wins* by_moves


cdef class Endings:
    cdef int style
    cdef Control control
    cdef WinTable* tables[CACHED_LENGTHS][HORIZON]
    cdef Layers layers[HORIZON]

    cdef int probe(self, const Series* series) noexcept nogil


cdef inline bint is_exact(int probed) noexcept nogil:
    return probed == 0 or PROVED < magnitude(probed) < NO_SCORE
