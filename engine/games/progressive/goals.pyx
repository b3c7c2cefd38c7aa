"""What the beams of progressive chess look for."""

from heterodox.engine.games.progressive.prospect cimport mate_prospect
from heterodox.engine.games.progressive.series cimport Series, ghosted_replies
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.search.beam cimport UNWANTED, Goal
from heterodox.engine.search.heap cimport Heap, admits
from heterodox.engine.search.scores cimport mate_in

cdef enum:
    GHOST_BONUS = 150
    REPLY_COST = 40


cdef class GoodSeries(Goal):
    cdef int score_ending(self, Heap* endings) noexcept nogil:
        cdef const Series* after = <Series*>state(self.kernel)
        cdef bint checks = frame(self.kernel).checked
        cdef int score = -self.evaluator.evaluate()
        if not checks and not admits(endings, max(score + GHOST_BONUS, 0)):
            return score
        cdef int replies = ghosted_replies(after)
        if replies == 0:
            return mate_in(1) if checks else 0
        return score + GHOST_BONUS if replies > 0 and after.left > 1 else score

    cdef int score_stuck(self) noexcept nogil:
        return 0  # stalemate in mid-series


cdef class Ghosts(Goal):
    """Series after which the opponent has only moves that end theirs at once."""

    cdef int score_midway(self) noexcept nogil:
        return mate_prospect(<Series*>state(self.kernel))

    cdef int score_ending(self, Heap* endings) noexcept nogil:
        cdef Series after = (<Series*>state(self.kernel))[0]
        cdef int replies = ghosted_replies(&after)
        if replies == 0 and frame(self.kernel).checked:
            return mate_in(1)
        if replies <= 0:
            return UNWANTED
        after.side ^= 1
        return mate_prospect(&after) - REPLY_COST * replies
