"""The kernels of the three progressive games. Their moves are single moves; `series_search` chooses whole series."""

from heterodox.engine.basics cimport Move, bit
from heterodox.engine.board.moves cimport MAX_BOARD_MOVES
from heterodox.engine.board.position cimport in_check, move_text, read_position, read_square
from heterodox.engine.games.series cimport (
    AUSSIE, ITALIAN, QUIET_SERIES_LIMIT, REFUSED, SCOTTISH, Series, advance, is_drawn, key_with_moves_left, series_moves
)
from heterodox.engine.games.series_evaluation cimport configure_series, evaluate_series
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, end_turn, frame, state


cdef class ProgressiveKernel(Kernel):
    def __init__(self, int style, str weights):
        self.allocate(sizeof(Series), MAX_BOARD_MOVES, weights)
        self.style = style
        self.all_legal = style != ITALIAN
        self.expected_turns = 7 if style == AUSSIE else 4

    cdef set_weights(self, dict weights):
        configure_series(&self.evaluator, weights)

    def new_search(self, table):
        from heterodox.engine.games.series_search import SeriesSearch

        return SeriesSearch(self, table)

    cdef read_fields(self, list fields):
        cdef Series* series = <Series*>state(self)
        made = int(fields[6]) if len(fields) > 6 else 0
        series.side = read_position(&series.position, fields[0], fields[1], fields[2])
        if fields[3] != "-":
            for name in fields[3].split(","):
                series.position.passed |= bit(read_square(name))
        series.style = self.style
        series.clock = min(int(fields[4]), QUIET_SERIES_LIMIT)
        series.length = int(fields[5])
        series.left = series.length - made
        series.fresh = made == 0
        series.moved = 0
        self.begin(series.side, 0, key_with_moves_left(series))
        self.judge()

    cdef void judge(self) noexcept nogil:
        cdef Series* series = <Series*>state(self)
        cdef Frame* now = frame(self)
        now.side = series.side
        now.checked = in_check(&series.position.board, series.side)
        if is_drawn(series):
            now.verdict = DRAWN

    cdef str part_text(self, Move move):
        return move_text(move)

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        return series_moves(<Series*>state(self), moves)

    cdef bint make(self, Move move) noexcept nogil:
        cdef Series* series = <Series*>state(self)
        if advance(series, move, series + 1) == REFUSED:
            return False
        end_turn(self, key_with_moves_left(series + 1), True)
        self.judge()
        return True

    cdef int evaluate(self) noexcept nogil:
        return evaluate_series(&self.evaluator, <Series*>state(self))


cdef class AussieKernel(ProgressiveKernel):
    def __init__(self):
        super().__init__(AUSSIE, "progressive")


cdef class ScottishKernel(ProgressiveKernel):
    def __init__(self):
        super().__init__(SCOTTISH, "scottish")


cdef class ItalianKernel(ProgressiveKernel):
    def __init__(self):
        super().__init__(ITALIAN, "italian")
