"""More to learn from each turn of self-play, in games that have few turns and long ones.

A search judges many positions besides its root, and each becomes a short game of its own, which ends at its score.
All of those lie on good turns. So that the network also learns what a worse part costs, detours leave them in mid-turn.
"""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from heterodox.engine.basics cimport ALL, NO_MOVE, NO_SCORE, UNBOUNDED, Move, mix, u64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport ONGOING, Kernel, duplicate, frame, make_in_place, unmake
from heterodox.engine.search.branching cimport LONGEST_SIDE_LINE, BranchingSearcher, SideLine
from heterodox.training.games cimport CALM, MAX_STEPS, PART_BITS, RANDOM, GameHeader, GameStep

cdef enum:
    MOST_BYTES = 4 << 20  # for one game
    SAMPLES_PER_TURN = 3  # beside its start; they share one score, so more would teach little
    DETOURS_PER_TURN = 8
    DETOUR_SHARE = 16  # each gets one in so many of a turn's nodes
    MOST_RIVALS = 8


cdef class SideLines:
    def __cinit__(self, u64 seed):
        self.random_state = seed
        self.games = <char*>malloc(MOST_BYTES)
        if self.games == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.games)

    cdef void clear(self) noexcept nogil:
        self.size = self.positions = 0

    cdef bint is_sample(self, int made, int length) noexcept nogil:
        """Whether to learn from the position after so many parts of a turn."""
        return made == 0 or random(self, length) < SAMPLES_PER_TURN

    cdef void collect(
        self, BranchingSearcher searcher, const GameStep* past, int past_count, const Move* turn, int length, u64 nodes
    ) noexcept nogil:
        """Call it before the chosen turn is played. `nodes` is what that search had, or 0 for no detours."""
        cdef SideLine detour
        cdef int _index, count = 1
        if length > LONGEST_SIDE_LINE:
            return
        self.lines[0].turn, self.lines[0].length = 0, length
        memcpy(self.lines[0].parts, turn, length * sizeof(Move))
        while searcher.next_side_line(&detour):
            store(self, past, past_count, &detour)
            if count < LINES_PER_TURN:
                self.lines[count], count = detour, count + 1
        for _index in range(min(count, <int>DETOURS_PER_TURN) if nodes else 0):
            detour = self.lines[random(self, count)]
            if take_detour(self, searcher, searcher.kernel, &detour, 1 + nodes // DETOUR_SHARE):
                store(self, past, past_count, &detour)

    cdef bytes stored(self, GameHeader game):
        """They are held out if the game is that they belong to."""
        cdef size_t offset = 0
        cdef GameHeader* header
        while offset < self.size:
            header = <GameHeader*>(self.games + offset)
            header.start, header.white_half_points, header.held_out = game.start, game.white_half_points, game.held_out
            offset += sizeof(GameHeader) + header.steps * sizeof(GameStep)
        return self.games[:self.size]


cdef inline int random(SideLines self, int count) noexcept nogil:
    self.random_state += 1
    return mix(self.random_state) % count


cdef void store(SideLines self, const GameStep* past, int past_count, const SideLine* line) noexcept nogil:
    """Every step counts as random, so that each target is the line's own score."""
    cdef int index, count = past_count + line.length
    cdef size_t size = sizeof(GameHeader) + count * sizeof(GameStep)
    if count > MAX_STEPS or self.size + size > MOST_BYTES:
        return
    cdef GameHeader* header = <GameHeader*>(self.games + self.size)
    cdef GameStep* steps = <GameStep*>(header + 1)
    header.steps = count
    self.size += size
    for index in range(past_count):
        steps[index] = GameStep(past[index].part & PART_BITS | RANDOM, NO_SCORE)
    for index in range(line.length):
        steps[past_count + index] = GameStep(line.parts[index] | RANDOM, NO_SCORE)
        if index >= line.turn and self.is_sample(index - line.turn, line.length - line.turn):
            steps[past_count + index] = GameStep(line.parts[index] | RANDOM | CALM, line.score)
            self.positions += 1


cdef bint take_detour(
    SideLines self, BranchingSearcher searcher, Kernel kernel, SideLine* line, u64 nodes
) noexcept nogil:
    """Change one part of the line's last turn, and search on from there."""
    cdef Move rest[MAX_STEPS]
    cdef int index, length = LONGEST_SIDE_LINE, kept = line.turn + random(self, line.length - line.turn)
    duplicate(kernel)
    for index in range(kept):
        make_in_place(kernel, line.parts[index])
    line.parts[kept] = tempting_part(self, kernel, searcher.evaluator)
    line.turn = kept + 1
    if line.parts[kept] and make_in_place(kernel, line.parts[kept]) and kernel.final_verdict() == ONGOING:
        line.score = searcher.best_turn(nodes, rest, &length)
    unmake(kernel)
    line.length = line.turn + length
    if line.length > LONGEST_SIDE_LINE:
        return False
    memcpy(line.parts + line.turn, rest, length * sizeof(Move))
    return True


cdef Move tempting_part(SideLines self, Kernel kernel, Evaluator evaluator) noexcept nogil:
    """The network's favourite of a few random parts, since the ones that it overrates are those that mislead a beam."""
    cdef int _rival, score, best = -UNBOUNDED, count = kernel.generate(ALL, kernel.scratch)
    cdef Move part, chosen = NO_MOVE
    for _rival in range(1 + random(self, MOST_RIVALS)):
        part = kernel.scratch[random(self, count)]
        if kernel.make(part):
            score = evaluator.evaluate() * (1 if frame(kernel).part else -1)
            unmake(kernel)
            if score > best:
                chosen, best = part, score
    return chosen
