from heterodox.engine.basics cimport u64
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.search.control cimport Control

cdef enum:
    HORIZON = 20  # in series, both sides' counted; the slowest wins, with a pawn, take 18
    CACHED_LENGTHS = 32

    # In place of a number of series.
    UNKNOWN = -1
    NO_MATE = -2

# A position's bit in a table. Each row is for one square of the waiting side's king.
cdef struct Place:
    int row
    int word
    int bit

# The positions that the attacker wins at the start of a series.
cdef struct WinTable:
    int length
    u64* wins

# One row within a series, by the moves that are left. Those beyond `count` repeat the last two.
cdef struct Layers:
    int length
    int row
    int count
    u64* wins


cdef class EndingTables:
    cdef bint check_ends  # the series; otherwise only its last move may give check
    cdef bint capture_ends
    cdef int rows
    cdef int words  # in a row
    cdef bint mostly_won
    cdef EndingTables lesser  # of the ending that is left when the bare king takes a piece, with a row for each square
    cdef WinTable tables[CACHED_LENGTHS][HORIZON]
    cdef Layers layers[HORIZON]

    cdef Place locate(self, const Series* series) noexcept nogil
    cdef int king_of_row(self, int row) noexcept nogil
    cdef void end_series(self, int row, bint attacks, const u64* following, u64* wins) noexcept nogil
    cdef void undo_attack(self, int row, const u64* at_end, const u64* after, u64* before) noexcept nogil
    cdef void undo_defence(self, int row, const u64* after_capture, const u64* after, u64* before) noexcept nogil

    cdef void forget(self) noexcept nogil
    cdef const u64* table_for(self, Control control, int length, int horizon) noexcept nogil
    cdef int series_to_mate(self, Control control, const Series* series, bint attacks, int most) noexcept nogil
