"""Plays whole games between two searchers in compiled code, since a referee in Python costs more than such searches."""

from heterodox.engine.basics cimport ALL, END_TURN, NOISY, NO_SCORE, WHITE, Move, magnitude, mix, u32, u64
from heterodox.engine.kernel cimport DRAWN, ONGOING, WON, Kernel, frame
from heterodox.engine.search.branching cimport BranchingSearcher
from heterodox.engine.search.control cimport Control
from heterodox.engine.search.searcher cimport Searcher
from heterodox.training.games cimport CALM, MAX_STEPS, PART_BITS, RANDOM, GameHeader, GameStep
from heterodox.training.side_lines cimport SideLines

cdef enum:
    UNFINISHED = -1
    OPENING_ATTEMPTS = 200
    GLANCE_SHARE = 16  # a first look at an opening gets one in so many of a turn's nodes
    GLANCE_ERROR = 100
    HELD_OUT_ONE_IN = 32

    # Adjudication. Some games are played out all the same, so that the network also sees how they end.
    WINNING_SCORE = 1400
    SURE_SCORE = 700  # in a match between thorough searches, which is played only for its result
    WINNING_TURNS = 4
    PLAYED_OUT_ONE_IN = 8
    LEVEL_SCORE = 12
    LEVEL_TURNS = 16
    EARLIEST_DRAW = 70
    LONGEST_GAME = 400

# How many turns in a row have been level, or won for the same side. White's wins count up, and Black's down.
cdef struct Streaks:
    int level
    int won


cdef class Arena:
    cdef Searcher first
    cdef Searcher second  # the same one, in self-play
    cdef Control control
    cdef u64 nodes[2]
    cdef bint is_thorough
    cdef readonly u64 searched_nodes  # in the last game
    cdef int white_scores[LONGEST_GAME]
    cdef int score_count
    cdef u64 random_state
    cdef GameStep steps[MAX_STEPS]
    cdef int step_count
    cdef int opening_steps
    cdef str start
    cdef Move parts[MAX_STEPS]
    cdef SideLines side_lines  # None, unless the searchers have any

    def __init__(self, Searcher first, Searcher second, tuple nodes, Control control, u64 seed, bint is_thorough):
        """Each searcher has its own nodes for a turn. `control` abandons the game in progress.

        A thorough search is the daemon's own, which stops at the very node. It costs too much for a few thousand.
        """
        self.is_thorough = is_thorough
        self.first, self.second, self.control = first, second, control
        self.nodes[0], self.nodes[1] = nodes
        self.random_state = seed
        if isinstance(first, BranchingSearcher) and isinstance(second, BranchingSearcher) and not is_thorough:
            self.side_lines = SideLines(mix(seed))

    def choose_opening(self, str start, int fewest_turns, int most_turns, int largest_lead):
        """Play random turns, until both searchers find the result about level or the attempts run out."""
        cdef int attempt, _turn
        self.start = start
        for attempt in range(OPENING_ATTEMPTS):
            self.opening_steps = 0
            self.set_up()
            for _turn in range(fewest_turns + self.random(most_turns - fewest_turns + 1)):
                self.play_random_turn()
            self.opening_steps = self.step_count
            if self.control.halted:
                return
            if self.first.kernel.final_verdict() == ONGOING:
                if attempt >= OPENING_ATTEMPTS // 2 or self.is_level(largest_lead):
                    return
        self.opening_steps = 0

    def play(self, int start_index, bint first_is_white, int random_one_in):
        """Play from the opening. Returns White's half points and the stored game, or None if it was abandoned.

        One turn in `random_one_in`, unless that is 0, is random.
        """
        cdef GameHeader header
        cdef int result
        self.forget()
        self.set_up()
        with nogil:
            result = self.play_out(first_is_white, random_one_in)
        if result == UNFINISHED:
            return None
        header = GameHeader(start_index, self.step_count, result, self.random(HELD_OUT_ONE_IN) == 0)
        game = (<char*>&header)[:sizeof(GameHeader)] + (<char*>self.steps)[:self.step_count * sizeof(GameStep)]
        return result, game if self.side_lines is None else game + self.side_lines.stored(header)

    @property
    def searched_turns(self):
        """In the last game. With side lines, the positions that are to be learned from."""
        cdef int index
        if self.side_lines is not None:
            return self.side_lines.positions
        return sum([self.steps[index].score != NO_SCORE for index in range(self.step_count)])

    def scores(self):
        """Of the last game's searched turns, for White."""
        return [self.white_scores[index] for index in range(self.score_count)]

    def opening_key(self):
        """The same for all openings that lead to one position."""
        self.set_up()
        return frame(self.first.kernel).key

    cdef bint is_level(self, int largest_lead):
        """Both must agree. Openings that one alone chose would hold the wins that it misses and the other finds."""
        if not self.finds_level(self.first, self.nodes[0], largest_lead):
            return False
        return self.second is self.first or self.finds_level(self.second, self.nodes[1], largest_lead)

    cdef bint finds_level(self, Searcher searcher, u64 nodes, int largest_lead):
        """A glance comes first, since in some games it shows most openings to be far from that."""
        cdef int length, score
        with nogil:
            searcher.table.next_age()
            score = searcher.best_turn(1 + nodes // GLANCE_SHARE, self.parts, &length)
            if magnitude(score) <= largest_lead + GLANCE_ERROR:
                score = searcher.best_turn(nodes, self.parts, &length)
        return magnitude(score) <= largest_lead

    cdef forget(self):
        cdef Searcher searcher
        for searcher in {self.first, self.second}:
            searcher.forget()
            searcher.table.clear()

    cdef set_up(self):
        cdef Searcher searcher
        cdef int index
        for searcher in {self.first, self.second}:
            searcher.text.load(self.start)
        self.step_count = self.score_count = self.searched_nodes = 0
        if self.side_lines is not None:
            self.side_lines.clear()
        for index in range(self.opening_steps):
            self.make(self.steps[index].part, NO_SCORE)

    cdef int random(self, int count) noexcept nogil:
        self.random_state += 1
        return mix(self.random_state) % count

    cdef bint make(self, u32 part, int score) noexcept nogil:
        """Play a part, which may have flags, for good and for both players."""
        if not self.first.kernel.make(part & PART_BITS):
            return False
        self.first.kernel.commit()
        if self.second is not self.first:
            self.second.kernel.make(part & PART_BITS)
            self.second.kernel.commit()
        self.steps[self.step_count] = GameStep(part, score)
        self.step_count += 1
        return True

    cdef void play_random_turn(self) noexcept nogil:
        cdef int count, index
        while self.step_count < MAX_STEPS and self.first.kernel.final_verdict() == ONGOING:
            count = self.first.kernel.generate(ALL, self.first.kernel.scratch)
            while True:  # there is a legal one, since the game goes on
                index = self.random(count)
                if self.make(self.first.kernel.scratch[index] | RANDOM, NO_SCORE):
                    break
            if frame(self.first.kernel).part == 0:
                return

    cdef int play_out(self, bint first_is_white, int random_one_in) except -2 nogil:
        cdef Streaks streaks = Streaks(0, 0)
        cdef int turn, side, verdict, score
        cdef bint is_hurried = self.is_thorough and self.second is not self.first
        cdef bint may_resign = is_hurried or self.random(PLAYED_OUT_ONE_IN) != 0
        for turn in range(LONGEST_GAME):
            side, verdict = frame(self.first.kernel).side, self.first.kernel.final_verdict()
            if verdict != ONGOING:
                return 1 if verdict == DRAWN else 2 * ((verdict == WON) == (side == WHITE))
            if self.control.halted:
                return UNFINISHED
            if self.step_count > MAX_STEPS // 2:
                break
            if random_one_in and self.random(random_one_in) == 0:
                self.play_random_turn()
                streaks = Streaks(0, 0)
                continue
            if (side == WHITE) == first_is_white:
                score = self.play_best_turn(self.first, self.nodes[0])
            else:
                score = self.play_best_turn(self.second, self.nodes[1])
            score = -score if side else score
            self.white_scores[self.score_count] = score
            self.score_count += 1
            count_streaks(&streaks, score, SURE_SCORE if is_hurried else WINNING_SCORE)
            if may_resign and magnitude(streaks.won) >= WINNING_TURNS:
                return 2 * (streaks.won > 0)
            if turn >= EARLIEST_DRAW and streaks.level >= LEVEL_TURNS:
                break
        return 1

    cdef int play_best_turn(self, Searcher searcher, u64 nodes) except? NO_SCORE nogil:
        cdef int index, length
        searcher.table.next_age()
        cdef int score
        if self.is_thorough:
            score = Searcher.best_turn(searcher, nodes, self.parts, &length)
        else:
            score = searcher.best_turn(nodes, self.parts, &length)
        self.searched_nodes += searcher.nodes
        if self.side_lines is not None:
            self.play_long_turn(<BranchingSearcher>searcher, length, score, nodes)
            return score
        cdef int first_step = self.step_count
        cdef bint calm = not frame(searcher.kernel).checked
        for index in range(length):
            calm &= not is_noisy(searcher.kernel, self.parts[index])
            # Quiescence evaluates positions within a series too, so the network must learn them.
            self.make(self.parts[index], score if index == 0 or searcher.kernel.parts_are_moves else NO_SCORE)
        if calm:
            self.steps[first_step].part |= CALM
        return score

    cdef void play_long_turn(self, BranchingSearcher searcher, int length, int score, u64 nodes) noexcept nogil:
        """Any position in it may be a sample. A match takes no detours, since it needs many games."""
        cdef int index
        cdef bint is_sample, is_match = self.second is not self.first
        self.side_lines.collect(searcher, self.steps, self.step_count, self.parts, length, 0 if is_match else nodes)
        for index in range(length):
            is_sample = self.side_lines.is_sample(index, length)
            self.side_lines.positions += is_sample
            self.make(self.parts[index] | CALM * is_sample, score if is_sample else NO_SCORE)


cdef bint is_noisy(Kernel kernel, Move part) noexcept nogil:
    cdef int index
    for index in range(kernel.generate(NOISY, kernel.scratch)):
        if kernel.scratch[index] == part:
            return part != END_TURN
    return False


cdef void count_streaks(Streaks* streaks, int white_score, int winning_score) noexcept nogil:
    streaks.level = streaks.level + 1 if magnitude(white_score) <= LEVEL_SCORE else 0
    if white_score >= winning_score:
        streaks.won = max(streaks.won, 0) + 1
    elif white_score <= -winning_score:
        streaks.won = min(streaks.won, 0) - 1
    else:
        streaks.won = 0
