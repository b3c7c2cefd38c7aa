"""What the solver needs for a game of series: the mate finder, the endings, and a beam search for ghosts."""

from libc.string cimport memcpy

from heterodox.engine.basics cimport ALL, NO_MOVE, UNBOUNDED, Move, mix, popcount, u64
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport BITBOARDS
from heterodox.engine.games.progressive.endings.probe cimport Endings, series_in_time
from heterodox.engine.games.progressive.endings.tables cimport NO_MATE, UNKNOWN
from heterodox.engine.games.progressive.kernel cimport SeriesKernel
from heterodox.engine.games.progressive.mates.beam cimport WIDEST_BEAM
from heterodox.engine.games.progressive.mates.finder cimport MateFinder
from heterodox.engine.games.progressive.search.goals cimport Ghosts
from heterodox.engine.games.progressive.series cimport CHECK, MAX_SERIES, Series, next_length, passed_for_repetition
from heterodox.engine.kernel cimport DRAWN, frame, state
from heterodox.engine.proof.prover cimport NO_WIN, UNSETTLED, Prover, attacks, block, enter, leave, without_moves
from heterodox.engine.proof.table cimport Facts, digest_words, recall
from heterodox.engine.search.beam cimport Beam

cdef enum:
    GLANCE_WIDTH = 8  # the effort to see whether either side can mate at once, before a longer search
    EXHAUSTIVE_WIDTH = 2 * WIDEST_BEAM
    GROWTH = 3  # of the effort after a failure. The least is wasted with a factor near e
    WIDEST = 1 << 28

    FIRST_LEVEL = 3
    LAST_LEVEL = 20  # of the beam search, whose effort doubles with each
    DEEPER_LAG = 2  # the levels by which each further series gets less
    MOST_GHOSTS = 256
    LONGEST_GHOST = 16


cdef class SeriesProver(Prover):
    cdef MateFinder finder
    cdef Endings endings
    cdef Beam ghosts

    def __init__(self, text, proofs, start, moves):
        super().__init__(text, proofs, start, moves)
        self.finder = MateFinder(proofs)
        self.endings = Endings(self.kernel)
        self.endings.set_root(<Series*>state(self.kernel))
        cdef Ghosts ghosts = Ghosts.__new__(Ghosts)  # it has no use for an evaluator
        ghosts.kernel = self.kernel
        self.ghosts = Beam(ghosts)
        self.uses_beam = not (<SeriesKernel>self.kernel).is_short  # or else proof numbers can follow every defence
        self.longest_turn = (<Series*>state(self.kernel)).left
        self.turns_end_early = (<Series*>state(self.kernel)).rules.ending != 0

    def set_limits(self, control, nodes, on_tick=None):
        super().set_limits(control, nodes, on_tick)
        self.endings.control = control

    @property
    def identity(self):
        """Solutions are told apart by their position strings, which list every passed square."""
        return frame(self.kernel).key, self.digest() + mix((<Series*>state(self.kernel)).position.passed)

    cdef u64 digest(self) noexcept nogil:
        """A position that can repeat has one digest, and `identify` adds its clock where that matters."""
        cdef const Series* series = <Series*>state(self.kernel)
        cdef bint may_repeat = series.fresh and not series.rules.growth
        cdef u64 passed = passed_for_repetition(series) if may_repeat else series.position.passed
        cdef u64 counters = (<u64>series.place << 16 | series.grown) << 16 | series.left
        counters = (counters << 16 | (0 if may_repeat else series.clock)) << 1 | series.side
        cdef u64 rights = series.position.castling | passed
        return digest_words(&series.position.board, BITBOARDS) + mix(mix(counters) + rights)

    cdef int static_solve(self, int turns) noexcept nogil:
        cdef const Series* series = <Series*>state(self.kernel)
        if series.length >= MAX_SERIES:
            return block(self)
        if popcount(series.position.board.sides[self.attacker]) == 1:
            return NO_WIN
        cdef int result = self.settle_ending(turns)
        if result == UNSETTLED and attacks(self) and turns == 1:
            return self.settle_last_series()
        if result != UNSETTLED:
            return result
        if series.fresh and not self.is_known(turns) and self.find_mate(GLANCE_WIDTH):
            return 1 if attacks(self) else NO_WIN
        return UNSETTLED

    cdef int settle_ending(self, int turns) noexcept nogil:
        cdef const Series* series = <Series*>state(self.kernel)
        cdef int horizon = self.endings.series_to_mate(series, 2 * turns)
        if horizon == NO_MATE:
            return NO_WIN
        if horizon == UNKNOWN or horizon > series_in_time(series):
            return UNSETTLED
        if attacks(self) and (self.height == self.base or self.height + series.left > self.last_height):
            return UNSETTLED  # the tables tell neither how a win begins, nor how many moves it takes
        return (horizon + 1) // 2

    cdef bint is_known(self, int turns) noexcept nogil:
        cdef Facts facts = recall(self.proofs, self.identify(turns))
        return facts.ruled_out >= turns or (0 < facts.win_in <= turns and self.height > self.base)

    cdef int settle_last_series(self) noexcept nogil:
        cdef int width = EXHAUSTIVE_WIDTH if self.wants_all else GLANCE_WIDTH << self.helper_number % 4
        cdef u64 first_node = self.nodes
        cdef const Series* series = <Series*>state(self.kernel)
        if series.rules.last_only & CHECK and self.height + series.left > self.last_height:
            return NO_WIN
        if self.is_known(1):
            return 1 if recall(self.proofs, self.identify(1)).win_in == 1 else NO_WIN
        while not self.find_mate(width):
            if self.finder.exhausted:
                return NO_WIN
            if self.aborted:
                return UNSETTLED
            width = min(GROWTH * width, <int>WIDEST)
        if self.height > self.base:
            self.remember(self.identify(1), 1, 1, NO_MOVE, first_node)
        return 1

    cdef bint find_mate(self, int width) noexcept nogil:
        cdef Series start = (<Series*>state(self.kernel))[0]
        if not start.rules.last_only:  # or else a move would pass for the last that isn't
            start.left = min(start.left, self.last_height - self.height)
        if not self.finder.find_from(self, &start, width, self.line):
            return False
        self.length = self.finder.length
        return True

    # The beam search: series that leave the defender only single moves, each of which loses

    cdef int beam_search(self, int turns) noexcept nogil:
        cdef int level, result = UNSETTLED
        for level in range(FIRST_LEVEL, LAST_LEVEL + 1):
            result = self.beam_series(turns, level) if attacks(self) else self.beam_replies(turns, level)
            if result != UNSETTLED or self.aborted:
                break
        return result

    cdef int beam_series(self, int turns, int level) noexcept nogil:
        """A win or UNSETTLED."""
        cdef Move lines[MOST_GHOSTS][LONGEST_GHOST]
        cdef int lengths[MOST_GHOSTS]
        cdef int index, count, result, left = (<Series*>state(self.kernel)).left, height = self.height
        if self.find_mate(2 << level * 2 // 3):
            return 1
        if turns == 1 or level < FIRST_LEVEL or height + LONGEST_GHOST >= self.max_height:
            return UNSETTLED
        count = min(1 + (1 << level // 2), <int>MOST_GHOSTS)
        self.ghosts.run(self, min(left, <int>LONGEST_GHOST), 4 << level, count, UNBOUNDED)
        count = self.ghosts.endings.count
        for index in range(count):
            lengths[index] = self.ghosts.write_line(index, lines[index])
        for index in range(count):
            result = self.beam_after(lines[index], lengths[index], turns - 1, level)
            if result >= 0:
                self.length = lengths[index]
                memcpy(self.line, lines[index], self.length * sizeof(Move))
                return result + 1
            if self.aborted:
                break
        return UNSETTLED

    cdef int beam_after(self, const Move* line, int length, int turns, int level) noexcept nogil:
        cdef int result = UNSETTLED, height = self.height
        while self.height < height + length and frame(self.kernel).verdict != DRAWN:
            enter(self, line[self.height - height])
        if not attacks(self):
            result = self.beam_replies(turns, level)
        while self.height > height:
            leave(self)
        return result

    cdef int beam_replies(self, int turns, int level) noexcept nogil:
        """A win or UNSETTLED, with the defender to move."""
        cdef Move moves[MAX_BOARD_MOVES]
        cdef int index, longest = 0, result = self.judge(turns)
        cdef u64 first_node = self.nodes
        if result != UNSETTLED or next_length(<Series*>state(self.kernel)) >= MAX_SERIES:
            return result
        for index in range(self.kernel.generate(ALL, moves)):
            if not enter(self, moves[index]):
                continue
            result = UNSETTLED
            if attacks(self) and self.judge(turns) == UNSETTLED:
                result = self.beam_series(turns, level if turns == 1 else level - DEEPER_LAG)
            leave(self)
            if result < 0:
                return UNSETTLED
            longest = max(longest, result)
        if longest == 0:
            return without_moves(self)
        return self.remember(self.identify(turns), turns, longest, NO_MOVE, first_node)
