"""Solves an ending against a bare king by working back from the mate, one move of a series at a time.

A result depends on the series' length, so nothing is stored with the program. A table says which positions are won
within some number of series, its horizon, and is made in milliseconds when it is first needed. With an odd horizon the
attacker is to move, with an even one the bare king, and with 0 that king is mated.
"""

from libc.string cimport memcmp, memcpy

from heterodox.engine.basics cimport u64
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.search.control cimport Control
from heterodox.engine.search.pages cimport map_pages, unmap_pages

cdef enum:
    MOST_LAYERS = 64  # they repeat once a series is long enough for anything, after about twenty


cdef class EndingTables:
    def __init__(self, bint check_ends, bint capture_ends, int rows, int words, EndingTables lesser=None):
        self.check_ends, self.capture_ends = check_ends, capture_ends
        self.rows, self.words, self.lesser = rows, words, lesser

    def __dealloc__(self):
        self.forget()

    # What each ending defines

    cdef Place locate(self, const Series* series) noexcept nogil:
        return Place(0, 0, 0)

    cdef int king_of_row(self, int row) noexcept nogil:
        return row

    cdef void end_series(self, int row, bint attacks, const u64* following, u64* wins) noexcept nogil:
        """Begin a row with the wins when no move is left. They are in the next series' table, or none if it is NULL."""

    cdef void undo_attack(self, int row, const u64* at_end, const u64* after, u64* before) noexcept nogil:
        """The attacker wins if any move does. A check leads to `at_end`, where the rules allow an early one."""

    cdef void undo_defence(self, int row, const u64* after_capture, const u64* after, u64* before) noexcept nogil:
        """The bare king loses if all of its moves do, unless it is stalemated."""

    # What they share

    cdef void forget(self) noexcept nogil:
        cdef int horizon, length
        for horizon in range(HORIZON):
            release(self, self.layers[horizon].wins, MOST_LAYERS)
            self.layers[horizon] = Layers(0, 0, 0, NULL)
            for length in range(CACHED_LENGTHS):
                release(self, self.tables[length][horizon].wins, self.rows)
                self.tables[length][horizon] = WinTable(0, NULL)

    cdef const u64* table_for(self, Control control, int length, int horizon) noexcept nogil:
        """NULL if the search's usual time is over first, or there is no memory."""
        cdef WinTable* table = &self.tables[length % CACHED_LENGTHS][horizon]
        cdef int row
        if table.length == length:
            return table.wins
        table.length = 0
        if not allocate(self, &table.wins, self.rows):
            return NULL
        for row in range(self.rows):
            if control.should_finish(True) or not make_layers(self, control, length, horizon, row):
                return NULL
            memcpy(table.wins + row * self.words, with_moves_left(self, horizon, length), self.words * sizeof(u64))
        table.length = length
        return table.wins

    cdef int series_to_mate(self, Control control, const Series* series, bint attacks, int most) noexcept nogil:
        """Or NO_MATE or UNKNOWN. Where draws are common it asks the longest horizon first, which is all they need."""
        cdef Place place = self.locate(series)
        cdef int horizon, won
        cdef bint is_sure = self.mostly_won
        most -= (most - attacks) % 2
        for horizon in range(attacks, most + 1, 2):
            if not (is_sure or is_at_hand(self, series, horizon)):
                won, is_sure = is_won(self, control, series, place, most), True
                if won != 1:
                    return UNKNOWN if won == UNKNOWN else NO_MATE
            won = is_won(self, control, series, place, horizon)
            if won:
                return UNKNOWN if won == UNKNOWN else horizon
        return NO_MATE


cdef inline bint allocate(EndingTables self, u64** wins, int rows) noexcept nogil:
    """From the system, since malloc would keep an ending's many megabytes after its game."""
    if wins[0] == NULL:
        wins[0] = <u64*>map_pages(rows * self.words * sizeof(u64))
    return wins[0] != NULL


cdef inline void release(EndingTables self, u64* wins, int rows) noexcept nogil:
    if wins:
        unmap_pages(wins, rows * self.words * sizeof(u64))


cdef inline const u64* with_moves_left(EndingTables self, int horizon, int left) noexcept nogil:
    cdef const Layers* layers = self.layers + horizon
    return layers.wins + self.words * (left if left <= layers.count else layers.count - (left - layers.count) % 2)


cdef bint make_layers(EndingTables self, Control control, int length, int horizon, int row) noexcept nogil:
    cdef Layers* layers = self.layers + horizon
    if layers.length == length and layers.row == row:
        return True
    cdef const u64* following = self.table_for(control, length + 1, horizon - 1) if horizon else NULL
    if (horizon and following == NULL) or not allocate(self, &layers.wins, MOST_LAYERS):
        return False
    cdef bint may_capture = self.lesser is not None and horizon % 2 == 0
    if may_capture and not make_layers(self.lesser, control, length, horizon, self.king_of_row(row)):
        return False
    self.end_series(row, horizon % 2, following, layers.wins)
    layers.count = work_back(self, length, horizon, row, may_capture)
    layers.length, layers.row = length if layers.count else 0, row
    return layers.count > 0


cdef int work_back(EndingTables self, int length, int horizon, int row, bint may_capture) noexcept nogil:
    """Fill the layers until they repeat or the series is whole. Returns the last one's number, or 0 without room."""
    cdef u64* wins = self.layers[horizon].wins
    cdef const u64* after_capture = NULL
    cdef int left, fewest = max(3, self.lesser.layers[horizon].count if may_capture else 0)
    for left in range(1, MOST_LAYERS):
        wins += self.words
        if horizon % 2:
            self.undo_attack(row, self.layers[horizon].wins, wins - self.words, wins)
        else:
            if may_capture:
                after_capture = with_moves_left(self.lesser, horizon, 0 if self.capture_ends else left - 1)
            self.undo_defence(row, after_capture, wins - self.words, wins)
        if left == length or (left >= fewest and not memcmp(wins, wins - 2 * self.words, self.words * sizeof(u64))):
            return left
    return 0


cdef inline int is_won(
    EndingTables self, Control control, const Series* series, Place place, int horizon
) noexcept nogil:
    """True, False or UNKNOWN."""
    cdef const u64* wins = NULL
    if series.fresh:
        wins = self.table_for(control, series.length, horizon)
        wins = wins + place.row * self.words if wins else NULL
    elif make_layers(self, control, series.length, horizon, place.row):
        wins = with_moves_left(self, horizon, series.left)
    return <int>(wins[place.word] >> place.bit & 1) if wins else UNKNOWN


cdef inline bint is_at_hand(EndingTables self, const Series* series, int horizon) noexcept nogil:
    """Whether `is_won` needs no table that takes long to make."""
    cdef int length = series.length + 1
    return horizon <= 1 or self.tables[length % CACHED_LENGTHS][horizon - 1].length == length
