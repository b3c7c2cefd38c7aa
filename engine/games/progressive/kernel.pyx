"""The kernel of every game of series. A turn is a series, and each of its moves is a part.

Where series grow, nothing repeats, and the state alone has the clock. Otherwise the frames have it too, so that the
searches and the solver treat both draws as they do in chess.
"""

from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport in_check, lacks_material
from heterodox.engine.games.progressive.series cimport (
    CAPTURE, CHECK, CHECKS, GOES_ON, PROMOTION, REFUSED, Series, advance, begin_next_series, is_drawn, kernel_key,
    staged_moves
)
from heterodox.engine.kernel cimport DRAWN, ONGOING, Frame, Kernel, continue_turn, end_turn, frame, next_state, state

from heterodox.engine.games.progressive import has_short_series


cdef int deeds_with(rules, str value):
    return CHECK * (rules.check == value) | CAPTURE * (rules.capture == value) | PROMOTION * (rules.promotion == value)


cdef inline void judge(Frame* now, const Series* series) noexcept nogil:
    if series.rules.growth:
        now.verdict = DRAWN if is_drawn(series) else ONGOING
        return
    now.verdict = DRAWN if lacks_material(&series.position.board) else ONGOING
    # A frame counts only whole series, and its clock can't run out in the middle of one.
    now.clock = series.clock if series.fresh else max(0, min(series.clock, series.rules.quiet_series) - 1)


cdef class SeriesKernel(Kernel):
    def __init__(self, rules):
        lengths = (*rules.first_lengths, *rules.lengths)
        if len(lengths) > sizeof(self.rules.lengths) // sizeof(int):
            raise ValueError("the kernel has no room for so many lengths")
        for place, length in enumerate(lengths):
            self.rules.lengths[place] = length
        self.rules.cycle_start, self.rules.places = len(rules.first_lengths), len(lengths)
        self.rules.growth, self.rules.quiet_series = rules.growth, rules.quiet_series
        self.rules.ending, self.rules.last_only = deeds_with(rules, "ends"), deeds_with(rules, "last")
        self.rules.en_passant_runs = rules.en_passant == "run"

        self.allocate(sizeof(Series), MAX_BOARD_MOVES)
        self.all_legal = not self.rules.last_only
        self.parts_are_moves = True
        self.is_short = has_short_series(rules)
        if self.is_short:
            self.max_parts = max(lengths)  # alpha-beta needs room for a whole series
        if not rules.growth:
            self.clock_limit = rules.quiet_series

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
            now = continue_turn(self, kernel_key(after))
        else:
            now = end_turn(self, kernel_key(after), True)
        now.checked = effect == CHECKS
        judge(now, after)
        return True

    cdef void make_null(self) noexcept nogil:
        cdef Series* after = <Series*>next_state(self, sizeof(Series))
        after.position.passed = after.clock = 0
        begin_next_series(after)
        end_turn(self, kernel_key(after), True)

    cdef void judge_start(self) noexcept nogil:
        cdef Series* series = <Series*>state(self)
        cdef Frame* now = frame(self)
        now.key = kernel_key(series)
        now.part = series.length - series.left
        now.checked = in_check(&series.position.board, series.side)
        judge(now, series)
