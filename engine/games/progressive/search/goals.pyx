"""What the beams of progressive chess look for."""

from heterodox.engine.basics cimport NO_MOVE, NO_SCORE, Move
from heterodox.engine.games.progressive.kernel cimport has_draw
from heterodox.engine.games.progressive.mates.heuristic cimport mate_heuristic
from heterodox.engine.games.progressive.mates.last_move cimport mating_move
from heterodox.engine.games.progressive.search.killers cimport LONGEST_KILLER, killer_mate
from heterodox.engine.games.progressive.search.tree cimport score_for_parent
from heterodox.engine.games.progressive.series cimport CHECK, Series, can_move, ghosted_replies
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.search.beam cimport UNWANTED, Goal
from heterodox.engine.search.heap cimport Heap, admits
from heterodox.engine.search.scores cimport mate_in, mated_in

cdef enum:
    REPLY_COST = 40


cdef class GoodSeries(Goal):
    cdef Move look_from(self) noexcept nogil:
        cdef const Series* series = <Series*>state(self.kernel)
        if series.left > 1:
            self.evaluator.evaluate()  # so that each move's position is a small update of this one
        return mating_move(series) if series.left == 1 or series.rules.ending & CHECK else NO_MOVE

    cdef int score_midway(self) noexcept nogil:
        cdef int score = self.endings.probe(<Series*>state(self.kernel))
        return self.evaluator.evaluate() if score == NO_SCORE else score

    cdef int score_ending(self, Heap* endings) noexcept nogil:
        cdef const Series* after = <Series*>state(self.kernel)
        cdef Move line[LONGEST_KILLER]
        cdef bint checks = frame(self.kernel).checked
        if checks and not can_move(after):
            return mate_in(1)
        cdef int score = self.endings.probe(after)
        if score != NO_SCORE:
            return score_for_parent(score)
        score = -self.evaluator.evaluate()
        if not admits(endings, max(score, 0)):
            return score
        if has_draw(self.kernel) or not (checks or can_move(after)):
            return 0
        return mated_in(2) if admits(endings, score) and killer_mate(self.mates, after, line) else score

    cdef int score_stuck(self) noexcept nogil:
        return 0  # stalemate in mid-series


cdef class Ghosts(Goal):
    """Series after which the opponent has only moves that end theirs at once."""

    cdef int score_midway(self) noexcept nogil:
        return mate_heuristic(<Series*>state(self.kernel))

    cdef int score_ending(self, Heap* endings) noexcept nogil:
        cdef Series after = (<Series*>state(self.kernel))[0]
        cdef int replies = ghosted_replies(&after)
        if replies == 0 and frame(self.kernel).checked:
            return mate_in(1)
        if replies <= 0:
            return UNWANTED
        after.side ^= 1
        return mate_heuristic(&after) - REPLY_COST * replies
