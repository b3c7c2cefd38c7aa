"""Finds the most promising whole series, by keeping only the best few positions after each of its moves."""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from heterodox.engine.basics cimport MATE, NO_MOVE, UNBOUNDED, Move, u64
from heterodox.engine.board.moves cimport MAX_BOARD_MOVES
from heterodox.engine.games.series cimport (
    CHECKS, ENDS, GOES_ON, REFUSED, Series, advance, can_move, ghosted_replies, key_with_moves_left, series_moves
)
from heterodox.engine.games.series_evaluation cimport evaluate_series, mate_prospect
from heterodox.engine.search.searcher cimport Searcher, count_node

cdef enum:
    TRAIL_STEPS = 1 << 18  # a long series gets a narrower beam, so that all its steps fit
    SEEN_SLOTS = 1 << 18
    GHOST_BONUS = 150
    REPLY_COST = 40


cdef void sift_down(Step* steps, int count, Step step) noexcept nogil:
    cdef int place = 0, child = 1
    while child < count:
        child += child + 1 < count and steps[child + 1].score < steps[child].score
        if step.score <= steps[child].score:
            break
        steps[place] = steps[child]
        place, child = child, 2 * child + 1
    steps[place] = step


cdef inline bint admits(Heap* heap, int score) noexcept nogil:
    if heap.count < heap.capacity:
        return True
    heap.overflowed = True
    return score > heap.steps[0].score


cdef void offer(Heap* heap, Step step) noexcept nogil:
    cdef int place = heap.count
    if not admits(heap, step.score):
        return
    if place == heap.capacity:
        sift_down(heap.steps, heap.count, step)
        return
    heap.count += 1
    while place and heap.steps[(place - 1) // 2].score > step.score:
        heap.steps[place] = heap.steps[(place - 1) // 2]
        place = (place - 1) // 2
    heap.steps[place] = step


cdef void sort_best_first(Heap* heap) noexcept nogil:
    cdef int last
    cdef Step step
    for last in range(heap.count - 1, 0, -1):
        step, heap.steps[last] = heap.steps[last], heap.steps[0]
        sift_down(heap.steps, last, step)


cdef class Beam:
    def __cinit__(self, Beam lender=None):
        """Beams that never run at the same time can share what is needed only during a run."""
        self.lender, self.borrows = lender, lender is not None
        self.positions = lender.positions if self.borrows else <Series*>malloc(2 * MAX_WIDTH * sizeof(Series))
        self.seen = lender.seen if self.borrows else <u64*>malloc(SEEN_SLOTS * sizeof(u64))
        self.trail = <Step*>malloc(TRAIL_STEPS * sizeof(Step))
        self.endings.steps = <Step*>malloc(MAX_ENDINGS * sizeof(Step))
        if self.positions == NULL or self.trail == NULL or self.seen == NULL or self.endings.steps == NULL:
            raise MemoryError()

    def __dealloc__(self):
        if not self.borrows:
            free(self.positions)
            free(self.seen)
        free(self.trail)
        free(self.endings.steps)

    cdef void run(self, Searcher searcher, const Series* start, int width, int keep, int enough) noexcept nogil:
        """Leave the `keep` best series in `endings`, best first. Stops at one that scores `enough`.

        A beam of width 1 ignores the searcher's limits, so that there is always a series to play.
        """
        cdef int made, index, count = 1, best = -UNBOUNDED
        cdef Step* step
        self.width = min(width, <int>MAX_WIDTH, TRAIL_STEPS // start.left)
        self.endings = Heap(self.endings.steps, 0, min(keep, <int>MAX_ENDINGS), False)
        self.frontier.overflowed = False
        self.seen_mask = 1023
        while self.seen_mask < SEEN_SLOTS - 1 and self.seen_mask < <u64>(64 * self.width + 4 * self.endings.capacity):
            self.seen_mask = 2 * self.seen_mask + 1
        memset(self.seen, 0, (self.seen_mask + 1) * sizeof(u64))

        cdef Series* current = self.positions
        cdef Series* following = self.positions + self.width
        current[0] = start[0]
        for made in range(start.left):
            self.frontier = Heap(self.trail + made * self.width, 0, self.width, self.frontier.overflowed)
            for index in range(count):
                best = max(best, self.expand(searcher, current + index, index, made))
                if best >= enough or (searcher.aborted and width > 1):
                    self.frontier.overflowed = True
                    self.frontier.count = 0
                    break
            count = self.frontier.count
            if count == 0:
                break
            sort_best_first(&self.frontier)
            for index in range(count):
                step = self.frontier.steps + index
                advance(current + step.parent, step.move, following + index)
            current, following = following, current
        sort_best_first(&self.endings)

    cdef int expand(self, Searcher searcher, const Series* series, int parent, int made) noexcept nogil:
        """Offer each move to the frontier or the endings. Returns the best score of an ending among them."""
        cdef Move moves[MAX_BOARD_MOVES]
        cdef Series after
        cdef int index, effect, score, count, best = -UNBOUNDED
        cdef bint stuck = True
        if made == 0 and self.first_move_count:
            count = self.first_move_count
            memcpy(moves, self.first_moves, count * sizeof(Move))
        else:
            count = series_moves(series, moves)
        for index in range(count):
            effect = advance(series, moves[index], &after)
            if effect == REFUSED:
                continue
            stuck = False
            count_node(searcher)
            if (effect == ENDS and self.goal == MATES) or not self.is_new(&after):
                continue
            if effect == GOES_ON:
                if self.goal == GOOD_SERIES:
                    score = evaluate_series(self.evaluator, &after)
                else:
                    score = mate_prospect(self.evaluator, &after)
                offer(&self.frontier, Step(score, parent, made, moves[index]))
                continue
            score = self.score_ending(&after, effect == CHECKS)
            if score == -UNBOUNDED:
                continue
            offer(&self.endings, Step(score, parent, made, moves[index]))
            best = max(best, score)
        if stuck and self.goal == GOOD_SERIES:  # stalemate in mid-series
            offer(&self.endings, Step(0, parent, made, NO_MOVE))
            return 0
        return best

    cdef int score_ending(self, Series* after, bint checks) noexcept nogil:
        """The worth of a finished series to its player, or -UNBOUNDED if it is not what the beam looks for."""
        cdef int score, replies
        if self.goal == MATES:
            return -UNBOUNDED if can_move(after) else MATE - 1
        if self.goal == GOOD_SERIES:
            score = -evaluate_series(self.evaluator, after)
            if not checks and not admits(&self.endings, max(score + GHOST_BONUS, 0)):
                return score
        replies = ghosted_replies(after)
        if replies == 0:
            return MATE - 1 if checks else 0 if self.goal == GOOD_SERIES else -UNBOUNDED
        if self.goal == GOOD_SERIES:
            return score + GHOST_BONUS if replies > 0 and after.left > 1 else score
        if replies < 0:
            return -UNBOUNDED
        after.side ^= 1
        return mate_prospect(self.evaluator, after) - REPLY_COST * replies

    cdef bint is_new(self, const Series* series) noexcept nogil:
        """Merges transpositions. It may forget a position, which only costs a duplicate."""
        cdef u64 key = key_with_moves_left(series)
        cdef u64* slot = self.seen + (key & self.seen_mask)
        if slot[0] == key:
            return False
        slot[0] = key
        return True

    cdef bint is_complete(self) noexcept nogil:
        """Whether the endings are all that there are."""
        return not self.frontier.overflowed and not self.endings.overflowed

    cdef int write_line(self, int ending, Move* line) noexcept nogil:
        cdef Step step = self.endings.steps[ending]
        cdef int length = step.made + (step.move != NO_MOVE)
        while True:
            line[step.made] = step.move
            if step.made == 0:
                return length
            step = self.trail[(step.made - 1) * self.width + step.parent]
