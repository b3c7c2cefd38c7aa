"""The strings of the games of series."""

from heterodox.engine.basics cimport Move, bit
from heterodox.engine.chessboard.position cimport move_text, read_position, read_square
from heterodox.engine.games.progressive.kernel cimport SeriesKernel
from heterodox.engine.games.progressive.series cimport MAX_SERIES, Rules, Series, can_move
from heterodox.engine.kernel cimport duplicate, frame, make_in_place, state, unmake
from heterodox.engine.text cimport KernelText


cdef class SeriesText(KernelText):
    cdef read_fields(self, list fields):
        cdef Series* series = <Series*>state(self.kernel)
        made = int(fields[6]) if len(fields) > 6 else 0
        series.rules = &(<SeriesKernel>self.kernel).rules
        series.side = read_position(&series.position, fields[0], fields[1], fields[2])
        if fields[3] != "-":
            for name in fields[3].split(","):
                series.position.passed |= bit(read_square(name))
        series.clock = min(int(fields[4]), series.rules.quiet_series)
        set_number(series, int(fields[5]))
        series.left = series.length - made
        series.fresh = made == 0
        series.moved = 0
        self.kernel.begin(series.side, 0)

    cdef str part_text(self, Move move):
        return move_text(move)

    cdef list line_text(self, object parts):
        """A series that stops in stalemate is whole."""
        cdef list turns = [], texts = []
        duplicate(self.kernel)
        for part in parts:
            texts.append(move_text(part))
            if not make_in_place(self.kernel, part):
                break
            if frame(self.kernel).part == 0 or not can_move(<Series*>state(self.kernel)):
                turns.append(",".join(texts))
                texts = []
        unmake(self.kernel)
        return turns


cdef set_number(Series* series, object number):
    """The number may have 18 digits, so it stays a Python one."""
    cdef const Rules* rules = series.rules
    cycles, place = 0, number - 1
    if place >= rules.cycle_start:
        cycles, place = divmod(place - rules.cycle_start, rules.places - rules.cycle_start)
        place += rules.cycle_start
    series.place, series.grown = place, min(cycles * rules.growth, MAX_SERIES)
    series.length = min(rules.lengths[series.place] + series.grown, <int>MAX_SERIES)
