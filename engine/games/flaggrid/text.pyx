"""The strings of Flag Grid."""

from libc.string cimport memset

from heterodox.engine.basics cimport BLACK, WHITE, Move
from heterodox.engine.games.flaggrid.board cimport Grid, origin_of, target_of, toggle
from heterodox.engine.games.flaggrid.kernel cimport geometry_of
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText

from heterodox.engine.games.flaggrid.squares import square_numbers


cdef class FlagGridText(KernelText):
    cdef dict names  # of the squares, from a1 along the ranks

    def __init__(self, kernel):
        super().__init__(kernel)
        self.names = {square: name for name, square in square_numbers(kernel.rules).items()}

    cdef read_fields(self, list fields):
        cdef Grid* grid = <Grid*>state(self.kernel)
        cdef list squares = list(self.names)
        cdef int index = 0, side = WHITE if fields[1] == "w" else BLACK
        memset(grid, 0, sizeof(Grid))
        for symbol in fields[0].replace("/", ""):
            if symbol in "xXoO":
                toggle(geometry_of(self.kernel), grid, symbol in "oO", squares[index], 1)
            if symbol in "FXO":
                grid.flag, grid.carrier = squares[index], "XO".find(symbol)
            index += int(symbol) if symbol.isdigit() else 1
        self.kernel.begin(side, fields[2])

    cdef str part_text(self, Move move):
        return self.names[origin_of(move)] + self.names[target_of(move)]
