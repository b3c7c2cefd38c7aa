"""The base class through which the search sees every game.

A kernel keeps one state for each ply. `make` writes the next one, so taking a move back is just stepping down.
It trusts its input: positions and moves must be the strings that the rules layer writes.
"""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memmove

from heterodox.engine.basics cimport ALL, MAX_PLY, NOISY, QUIET, WHITE, Move, u64

from heterodox.engine.weights import packed, read_weights

cdef enum:
    # The clocks of all games run out long before this, and it leaves an int room to count on.
    LONGEST_CLOCK = 1000000


cdef class Kernel:
    def __cinit__(self):
        self.clock_limit = 100
        self.expected_turns = 30
        self.swing = 75
        self.breadth = 4
        self.haste = 8

    def __dealloc__(self):
        free(self.states)
        free(self.scratch)

    cdef allocate(self, size_t state_size, int max_moves, str weights_name):
        """`max_moves` must bound what `generate` writes, in any position that the rules accept."""
        self.state_size = state_size
        self.max_moves = max_moves
        self.states = <char*>calloc(MAX_PLY + 1, state_size)
        self.scratch = <Move*>calloc(max_moves, sizeof(Move))
        if self.states == NULL or self.scratch == NULL:
            raise MemoryError()
        self.weights_name = weights_name
        self.weigh(read_weights(weights_name))

    cdef begin(self, int side, object clock, u64 key):
        """Start the history at the position that `read_fields` has just read."""
        self.frames[0] = Frame(key, side, min(int(clock), LONGEST_CLOCK), 0, ONGOING, False, False)
        self.keys[0] = key

    # What each game provides

    cdef set_weights(self, dict weights):
        raise NotImplementedError

    cdef read_fields(self, list fields):
        raise NotImplementedError

    cdef str part_text(self, Move move):
        raise NotImplementedError

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        """Write the parts that can be played next and return their number. `make` may still refuse some."""
        return 0

    cdef bint make(self, Move move) noexcept nogil:
        """Play a generated part. If it is illegal, change nothing and return False."""
        return False

    cdef int evaluate(self) noexcept nogil:
        """The worth, to the side to move, of a position between turns."""
        return 0

    # What a game may override

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        """Guess how good each part is. A noisy one's rank is what it wins, and negative if it loses material."""
        cdef int index
        for index in range(count):
            ranks[index] = 0

    cdef bint make_pass(self) noexcept nogil:
        """Give the turn away, for the search's null move; or return False where having to move may be a burden."""
        return False

    cdef bint loses_without_moves(self) noexcept nogil:
        return frame(self).checked

    cdef bint prunes(self) noexcept nogil:
        """Whether NOISY and QUIET together leave out some moves of this position."""
        return False

    cdef bint omits_only_losses(self) noexcept nogil:
        """Whether each move that is pruned here lets the opponent win at once, so that the search stays exact."""
        return False

    cdef str join_parts(self, list texts):
        return ",".join([text for text in texts if text])

    cdef tuple read_turn(self, str text):
        return (self.find_part(text),)

    def new_search(self, table):
        from heterodox.engine.search.deepening import DeepeningSearch

        return DeepeningSearch(self, table)

    # What all games share

    cdef Move find_part(self, str text) except 0:
        cdef int index
        for index in range(self.generate(ALL, self.scratch)):
            if self.part_text(self.scratch[index]) == text:
                return self.scratch[index]
        raise ValueError(f"the kernel has no move {text}")

    cdef bint has_move(self, Move* buffer) noexcept nogil:
        cdef int index
        for index in range(self.generate(ALL, buffer)):
            if self.make(buffer[index]):
                unmake(self)
                return True
        return False

    cdef list list_turns(self, bint pruned):
        """The legal turns, each as a tuple of its parts."""
        cdef list turns = []
        if frame(self).verdict != LOST and frame(self).verdict != WON:
            self.collect_turns(turns, (), pruned)
        return turns

    cdef collect_turns(self, list turns, tuple parts, bint pruned):
        cdef int index, count
        if pruned:
            count = self.generate(NOISY, self.scratch)
            count += self.generate(QUIET, self.scratch + count)
        else:
            count = self.generate(ALL, self.scratch)
        for move in [self.scratch[index] for index in range(count)]:
            if self.make(move):
                if frame(self).mid:
                    self.collect_turns(turns, parts + (move,), pruned)
                else:
                    turns.append(parts + (move,))
                unmake(self)

    cdef list line_text(self, const Move* line, int length):
        """The whole turns of a line of parts that starts at this position."""
        cdef int index, ply = self.ply
        cdef list turns = [], parts = []
        for index in range(length):
            parts.append(self.part_text(line[index]))
            if not self.make(line[index]):
                break
            if not frame(self).mid:
                turns.append(self.join_parts(parts))
                parts = []
        self.ply = ply
        return turns

    def load(self, str position):
        self.ply = 0
        self.read_fields(position.split())

    def play(self, str text):
        """Play a move of the game for good. The position before it stays known only as one that may repeat."""
        cdef int kept = PAST_TURNS // 2
        for move in self.read_turn(text):
            if not self.make(move):
                self.ply = 0
                raise ValueError(f"the kernel refuses {text}")
        memcpy(self.states, state(self), self.state_size)
        self.frames[0] = frame(self)[0]
        self.ply = 0
        if self.frames[0].turn == PAST_TURNS:
            memmove(self.keys, self.keys + kept, (kept + 1) * sizeof(u64))
            self.frames[0].turn = kept

    def legal_moves(self):
        cdef Move line[2]
        cdef list texts = []
        for turn in self.list_turns(False):
            line[0], line[1] = turn[0], turn[len(turn) - 1]
            texts += self.line_text(line, len(turn))
        return texts

    def result(self):
        cdef Frame* now = frame(self)
        cdef int verdict = now.verdict
        if verdict != LOST and verdict != WON:
            if not self.has_move(self.scratch):
                verdict = LOST if self.loses_without_moves() else DRAWN
            elif now.clock >= self.clock_limit or repeats(self, now.turn):
                verdict = DRAWN
        if verdict == ONGOING:
            return "*"
        if verdict == DRAWN:
            return "1/2-1/2"
        return "1-0" if (verdict == WON) == (now.side == WHITE) else "0-1"

    def evaluation(self):
        return self.evaluate()

    # For fitting weights

    def weigh(self, dict weights):
        """Evaluate with these weights, in the form of the game's file."""
        self.set_weights(packed(weights))

    def snapshot(self):
        return (<char*>frame(self))[:sizeof(Frame)] + (<char*>state(self))[:self.state_size]

    def evaluations(self, bytes snapshots):
        """The evaluation of each of many joined snapshots. Afterwards, a position must be loaded again."""
        cdef size_t place, size = sizeof(Frame) + self.state_size
        cdef list scores = []
        for place in range(len(snapshots) // size):
            memcpy(frame(self), <char*>snapshots + place * size, sizeof(Frame))
            memcpy(state(self), <char*>snapshots + place * size + sizeof(Frame), self.state_size)
            scores.append(self.evaluate())
        return scores
