"""The kernels of the three progressive games. A turn is a series, and each of its moves is a part."""

from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport in_check
from heterodox.engine.games.progressive.series cimport (
    AUSSIE, CHECKS, GOES_ON, ITALIAN, REFUSED, SCOTTISH, Series, advance, is_drawn, key_with_moves_left, staged_moves
)
from heterodox.engine.kernel cimport DRAWN, ONGOING, Frame, Kernel, continue_turn, end_turn, frame, state


cdef class ProgressiveKernel(Kernel):
    cdef readonly int style

    def __init__(self, int style):
        self.allocate(sizeof(Series), MAX_BOARD_MOVES)
        self.style = style
        self.all_legal = style != ITALIAN
        self.parts_are_moves = True

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        return staged_moves(<Series*>state(self), stage, moves)

    cdef bint make(self, Move move) noexcept nogil:
        cdef Series* before = <Series*>state(self)
        cdef Series* after = before + 1
        cdef Frame* now
        cdef int effect = advance(before, move, after)
        if effect == REFUSED:
            return False
        if effect == GOES_ON:
            now = continue_turn(self, key_with_moves_left(after))
        else:
            now = end_turn(self, key_with_moves_left(after), True)  # the state has the clock, and nothing repeats
        now.checked = effect == CHECKS
        now.verdict = DRAWN if is_drawn(after) else ONGOING
        return True

    cdef void judge_start(self) noexcept nogil:
        cdef Series* series = <Series*>state(self)
        cdef Frame* now = frame(self)
        series.style = self.style
        now.key = key_with_moves_left(series)
        now.part = series.length - series.left
        now.checked = in_check(&series.position.board, series.side)
        now.verdict = DRAWN if is_drawn(series) else ONGOING


cdef class AussieKernel(ProgressiveKernel):
    def __init__(self, rules):
        super().__init__(AUSSIE)


cdef class ScottishKernel(ProgressiveKernel):
    def __init__(self, rules):
        super().__init__(SCOTTISH)


cdef class ItalianKernel(ProgressiveKernel):
    def __init__(self, rules):
        super().__init__(ITALIAN)
