"""Beam search: finds promising turns of many parts, by keeping only the best few positions after each part."""

from libc.stdlib cimport free, malloc

from heterodox.engine.basics cimport ALL, DECIDED, NO_MOVE, Move, u64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport Frame, duplicate, frame, restore, save, snapshot_size, unmake
from heterodox.engine.search.gains cimport Gain, forget_gains, known_gain, note_gain
from heterodox.engine.search.heap cimport Heap, Step, admits, offer, sort_best_first, write_steps
from heterodox.engine.search.searcher cimport Searcher, count_node
from heterodox.engine.search.seen cimport forget_seen, is_new

cdef enum:
    TRAIL_STEPS = 1 << 18  # a long turn gets a narrower beam, so that all its steps fit

    FEWEST_SEEN_SLOTS = 1 << 10
    SEEN_SLOTS = 1 << 18
    SLOTS_PER_POSITION = 64
    SLOTS_PER_ENDING = 4


cdef class Goal:
    """What a beam looks for. Each score is of the kernel's position, for the player whose turn the beam makes."""

    def __init__(self, Evaluator evaluator):
        self.kernel = evaluator.kernel
        self.evaluator = evaluator

    cdef Move look_from(self) noexcept nogil:
        """The parts of this position are about to be scored. Returns one that must not be pruned, or NO_MOVE."""
        return NO_MOVE

    cdef int score_midway(self) noexcept nogil:
        return self.evaluator.evaluate()

    cdef int score_ending(self, Heap* endings) noexcept nogil:
        """Of a finished turn, or UNWANTED. It need not be exact if `endings` would not admit it."""
        return -self.evaluator.evaluate()

    cdef int score_stuck(self) noexcept nogil:
        """Of a turn that can't be finished, or UNWANTED."""
        return UNWANTED


cdef class Beam:
    def __cinit__(self, Goal goal, Beam lender=None):
        """Beams that never run at the same time can share what is needed only during a run."""
        self.kernel, self.goal = goal.kernel, goal
        self.margin = NO_PRUNING
        self.lender, self.borrows = lender, lender is not None
        if self.borrows:
            self.snapshots, self.seen = lender.snapshots, lender.seen
        else:
            self.snapshots = <char*>malloc(2 * MAX_WIDTH * snapshot_size(self.kernel))
            self.seen.keys = <u64*>malloc(SEEN_SLOTS * sizeof(u64))
        self.trail = <Step*>malloc(TRAIL_STEPS * sizeof(Step))
        self.endings.steps = <Step*>malloc(MAX_ENDINGS * sizeof(Step))
        if self.snapshots == NULL or self.trail == NULL or self.seen.keys == NULL or self.endings.steps == NULL:
            raise MemoryError()

    def __dealloc__(self):
        if not self.borrows:
            free(self.snapshots)
            free(self.seen.keys)
        free(self.trail)
        free(self.endings.steps)

    cdef void run(self, Searcher searcher, int parts, int width, int keep, int enough) noexcept nogil:
        """Leave in `endings` the `keep` best turns of up to `parts` parts. One that scores `enough` ends the run.

        A beam of width 1 ignores the searcher's limits, so that there is always a turn to play.
        """
        cdef int made, index, count = 1
        cdef size_t size = snapshot_size(self.kernel)
        prepare(self, parts, width, keep)
        cdef char* current = self.snapshots
        cdef char* following = self.snapshots + self.width * size
        duplicate(self.kernel)
        save(self.kernel, current)
        for made in range(parts):
            self.frontier = Heap(self.trail + made * self.width, 0, self.width, self.frontier.overflowed)
            forget_gains(&self.gains)
            for index in range(count):
                restore(self.kernel, current + index * size)
                if expand(self, searcher, index, made) >= enough or (searcher.aborted and width > 1):
                    self.frontier.overflowed = True
                    self.frontier.count = 0
                    break
            count = self.frontier.count
            if count == 0:
                break
            step_forward(self, current, following)
            current, following = following, current
        unmake(self.kernel)
        sort_best_first(&self.endings)

    cdef bint is_complete(self) noexcept nogil:
        """Whether the endings are all that there are."""
        return not self.frontier.overflowed and not self.endings.overflowed

    cdef int write_line(self, int ending, Move* line) noexcept nogil:
        cdef Step step = self.endings.steps[ending]
        write_steps(self.trail, self.width, step, line)
        return step.made + (step.move != NO_MOVE)


cdef void prepare(Beam beam, int parts, int width, int keep) noexcept nogil:
    beam.width = min(width, <int>MAX_WIDTH, TRAIL_STEPS // parts)
    beam.endings = Heap(beam.endings.steps, 0, min(keep, <int>MAX_ENDINGS), False)
    beam.frontier.overflowed = False
    cdef int slots = SLOTS_PER_POSITION * beam.width + SLOTS_PER_ENDING * beam.endings.capacity
    forget_seen(&beam.seen, slots, FEWEST_SEEN_SLOTS, SEEN_SLOTS)


cdef inline void step_forward(Beam beam, const char* current, char* following) noexcept nogil:
    """Write the positions that the frontier's steps lead to, best first."""
    cdef size_t size = snapshot_size(beam.kernel)
    cdef int index
    sort_best_first(&beam.frontier)
    for index in range(beam.frontier.count):
        restore(beam.kernel, current + beam.frontier.steps[index].parent * size)
        beam.kernel.make(beam.frontier.steps[index].move)
        save(beam.kernel, following + index * size)
        unmake(beam.kernel)


cdef inline int expand(Beam beam, Searcher searcher, int parent, int made) noexcept nogil:
    """Offer each part of the kernel's position to the frontier or the endings. Returns the best ending's score."""
    cdef const Move* moves = beam.kernel.scratch
    cdef int index, best = UNWANTED, before = beam.trail[(made - 1) * beam.width + parent].score if made else 0
    cdef bint stuck = True
    cdef Move urgent = beam.goal.look_from()
    count_node(searcher)
    for index in range(beam.kernel.generate(ALL, beam.kernel.scratch)):
        if moves[index] != urgent and is_hopeless(beam, moves[index], before):
            stuck = False
        elif beam.kernel.make(moves[index]):
            stuck = False
            count_node(searcher)
            best = max(best, consider(beam, Step(before, parent, made, moves[index])))
            unmake(beam.kernel)
    if stuck:
        best = beam.goal.score_stuck()
        if best != UNWANTED:
            offer(&beam.endings, Step(best, parent, made, NO_MOVE))
    return best


cdef inline int consider(Beam beam, Step step) noexcept nogil:
    """Offer the step just made, which has its parent's score. Returns its own if it ends the turn, or else UNWANTED."""
    cdef const Frame* now = frame(beam.kernel)
    cdef int before = step.score
    if not is_new(&beam.seen, now.key):
        return UNWANTED
    step.score = beam.goal.score_midway() if now.part else beam.goal.score_ending(&beam.endings)
    if step.score == UNWANTED:
        return UNWANTED
    if step.score > -DECIDED:  # a loss is the fault of the whole turn, and not of its last part
        note_gain(&beam.gains, step.move, step.score - before, now.part == 0)
    offer(&beam.frontier if now.part else &beam.endings, step)
    return UNWANTED if now.part else step.score


cdef inline bint is_hopeless(Beam beam, Move move, int before) noexcept nogil:
    cdef const Gain* gain = known_gain(&beam.gains, move)
    if beam.margin == NO_PRUNING or gain == NULL:
        return False
    return not admits(&beam.endings if gain.ends_turn else &beam.frontier, before + gain.most + beam.margin)
