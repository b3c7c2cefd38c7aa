"""The strings of the progressive games."""

from heterodox.engine.basics cimport Move, bit
from heterodox.engine.chessboard.position cimport move_text, read_position, read_square
from heterodox.engine.games.progressive.series cimport QUIET_SERIES_LIMIT, Series
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText


cdef class SeriesText(KernelText):
    cdef read_fields(self, list fields):
        cdef Series* series = <Series*>state(self.kernel)
        made = int(fields[6]) if len(fields) > 6 else 0
        series.side = read_position(&series.position, fields[0], fields[1], fields[2])
        if fields[3] != "-":
            for name in fields[3].split(","):
                series.position.passed |= bit(read_square(name))
        series.clock = min(int(fields[4]), QUIET_SERIES_LIMIT)
        series.length = int(fields[5])
        series.left = series.length - made
        series.fresh = made == 0
        series.moved = 0
        self.kernel.begin(series.side, 0)

    cdef str part_text(self, Move move):
        return move_text(move)
