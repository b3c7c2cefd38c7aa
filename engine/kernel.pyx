"""A game's rules, made fast: its states, the parts of its turns, its verdicts and its keys.

A kernel keeps one state for each ply. `make` writes the next one, so taking a part back is just stepping down.
A turn is any number of parts. Each part that `make` accepts must leave a way to finish the turn, or else it is a draw.
"""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memmove

from heterodox.engine.basics cimport ALL, MAX_PLY, NOISY, QUIET, Move, u64

cdef enum:
    USUAL_CLOCK_LIMIT = 100
    # The clocks of all games run out long before this, and it leaves an int room to count on.
    LONGEST_CLOCK = 1000000


cdef class Kernel:
    def __cinit__(self):
        self.clock_limit = USUAL_CLOCK_LIMIT
        self.max_parts = 1

    def __dealloc__(self):
        free(self.states)
        free(self.scratch)

    cdef allocate(self, size_t state_size, int max_moves):
        """`max_moves` must bound what `generate` writes, in any position that the rules accept."""
        self.state_size = state_size
        self.max_moves = max_moves
        self.states = <char*>calloc(MAX_PLY + 1, state_size)
        self.scratch = <Move*>calloc(max_moves, sizeof(Move))
        if self.states == NULL or self.scratch == NULL:
            raise MemoryError()

    # What each game provides

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        """Write the parts that can be played next and return their number. `make` may still refuse some."""
        return 0

    cdef bint make(self, Move move) noexcept nogil:
        """Play a generated part. If it is illegal, change nothing and return False."""
        return False

    cdef void judge_start(self) noexcept nogil:
        """Fill in the key, the verdict and `checked` of a position that has just been read."""

    # What a game may override

    cdef void make_null(self) noexcept nogil:
        """Give the turn away. Only a game whose heuristics allow null moves needs it."""

    cdef bint loses_without_moves(self) noexcept nogil:
        return frame(self).checked

    # What all games share

    cdef begin(self, int side, object clock):
        """Start the history at the state that has just been written to ply 0."""
        self.frames[0] = Frame(0, side, min(int(clock), LONGEST_CLOCK), 0, 0, ONGOING, 0, False)
        self.judge_start()
        self.keys[0] = self.frames[0].key

    cdef void commit(self) noexcept nogil:
        """Make this position ply 0. Those before it stay known only as ones that may repeat."""
        cdef int kept = PAST_TURNS // 2
        memmove(self.states, state(self), self.state_size)
        self.frames[0] = frame(self)[0]
        self.ply = 0
        if self.frames[0].turn == PAST_TURNS:
            memcpy(self.keys, self.keys + kept + 1, kept * sizeof(u64))
            self.frames[0].turn = kept - 1

    cdef bint has_move(self, Move* buffer) noexcept nogil:
        cdef int index
        for index in range(self.generate(ALL, buffer)):
            if self.make(buffer[index]):
                unmake(self)
                return True
        return False

    cdef int final_verdict(self) noexcept nogil:
        """The frame's verdict, and the endings that it leaves out: no move, the clock and repetition."""
        cdef Frame* now = frame(self)
        if is_decided(now):
            return now.verdict
        if not self.has_move(self.scratch):
            return LOST if self.loses_without_moves() else DRAWN
        if now.clock >= self.clock_limit or repeats(self, now.turn):
            return DRAWN
        return now.verdict

    cdef list list_moves(self):
        """The legal moves, each as a tuple of its parts."""
        cdef list moves = []
        if is_decided(frame(self)):
            return moves
        for part in generated(self, ALL):
            if not self.make(part):
                continue
            if ends_move(self):
                moves.append((part,))
            else:
                moves += [(part,) + rest for rest in self.list_moves()]
            unmake(self)
        return moves

    # Stepping through a turn from Python, as the contract test does

    @property
    def key(self):
        return frame(self).key

    @property
    def in_mid_turn(self):
        return frame(self).part > 0

    def parts(self, bint noisy=True, bint quiet=True):
        return generated(self, NOISY * noisy | QUIET * quiet)

    def push(self, Move part):
        """Make one of `parts`, and say whether it was legal."""
        if self.ply == MAX_PLY - 1:
            raise IndexError("the kernel has no room for another ply")
        return self.make(part)

    def pop(self):
        if self.ply == 0:
            raise IndexError("there is no part to take back")
        unmake(self)


cdef list generated(Kernel kernel, int stage):
    cdef int index
    return [kernel.scratch[index] for index in range(kernel.generate(stage, kernel.scratch))]
