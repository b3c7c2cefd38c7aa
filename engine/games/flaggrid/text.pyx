"""The strings of Flag Grid."""

from libc.string cimport memset

from heterodox.engine.basics cimport BLACK, WHITE, Move
from heterodox.engine.games.flaggrid.board cimport Grid, origin_of, target_of, toggle
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText

cdef list NAMES = [file + rank for rank in "123456789" for file in "abcdefghi"]


cdef class FlagGridText(KernelText):
    cdef read_fields(self, list fields):
        cdef Grid* grid = <Grid*>state(self.kernel)
        cdef int square = 0, side = WHITE if fields[1] == "w" else BLACK
        memset(grid, 0, sizeof(Grid))
        for symbol in fields[0].replace("/", ""):
            if symbol in "xXoO":
                toggle(grid, symbol in "oO", square, 1)
            if symbol in "FXO":
                grid.flag, grid.carrier = square, "XO".find(symbol)
            square += int(symbol) if symbol.isdigit() else 1
        self.kernel.begin(side, fields[2])

    cdef str part_text(self, Move move):
        return NAMES[origin_of(move)] + NAMES[target_of(move)]
