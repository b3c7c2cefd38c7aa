"""The kernel of slide chess."""

from heterodox.engine.basics cimport Move, mix, u64
from heterodox.engine.chessboard.attacks cimport KING
from heterodox.engine.chessboard.position cimport OCCUPIED, king_of, pieces_of
from heterodox.engine.games.slide.moves cimport (
    KEEPS_CLOCK, MAX_SLIDE_MOVES, PUSHES_PAWN, SlideState, generate_slide_moves, is_attacked, play_slide_move
)
from heterodox.engine.kernel cimport LOST, Frame, Kernel, end_turn, frame, next_state, reversible_turns, state


cdef inline u64 key_of(const SlideState* now, int side) noexcept nogil:
    cdef u64 cages = 2 + side
    cdef int owner
    for owner in range(2):
        cages = cages << 10 | now.cages[owner].place << 5 | now.cages[owner].piece << 1 | now.cages[owner].moved
    return now.key ^ mix(cages)


cdef inline void judge(Frame* top, const SlideState* now) noexcept nogil:
    if pieces_of(&now.board, top.side, KING):
        top.checked = is_attacked(now, king_of(&now.board, top.side), top.side ^ 1, now.board.kinds[OCCUPIED])
    else:
        top.verdict = LOST


cdef class SlideKernel(Kernel):
    def __init__(self, rules):
        self.allocate(sizeof(SlideState), MAX_SLIDE_MOVES)

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        return generate_slide_moves(<SlideState*>state(self), frame(self).side, stage, moves)

    cdef bint make(self, Move move) noexcept nogil:
        cdef SlideState* after = <SlideState*>next_state(self, sizeof(SlideState))
        cdef int side = frame(self).side, reversible = reversible_turns(frame(self))
        cdef int effect = play_slide_move(after, side, move)
        cdef Frame* top = end_turn(self, key_of(after, side ^ 1), effect != KEEPS_CLOCK)
        if effect == PUSHES_PAWN:
            top.before_reset = reversible + 1
        judge(top, after)
        return True

    cdef bint loses_without_moves(self) noexcept nogil:
        return False

    cdef void make_null(self) noexcept nogil:
        cdef int side = frame(self).side
        cdef SlideState* after = <SlideState*>next_state(self, sizeof(SlideState))
        after.cages[side].moved = False
        judge(end_turn(self, key_of(after, side ^ 1), True), after)

    cdef void judge_start(self) noexcept nogil:
        frame(self).key = key_of(<SlideState*>state(self), frame(self).side)
        judge(frame(self), <SlideState*>state(self))
