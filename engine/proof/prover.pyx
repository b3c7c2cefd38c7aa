"""What the proof searches share: the line that they are on, what ends it, and what is known. A game may add to it.

The attacker is the side to move at the root, and a question is whether it can force a win within so many of its turns.

No answer depends on the path to a position, though draws by history do. The quickest way to win never repeats a
position, so the only repetitions that matter are returns to one that occurred twice before the search. Those are fixed
draws until the clock is next reset. The clock itself is part of a position's identity wherever it could run out.
"""

from collections import Counter

from libc.stdlib cimport free, malloc

from heterodox.engine.basics cimport NO_MOVE, Move, mix, seconds, u64, u8
from heterodox.engine.kernel cimport (
    DRAWN, ONGOING, WON, Frame, frame, is_decided, reversible_turns, snapshot_size, state
)
from heterodox.engine.proof.table cimport Facts, Identity, ProofTable, digest_words, effort_of, recall, salted
from heterodox.engine.search.control cimport Control
from heterodox.engine.search.searcher cimport POLL_INTERVAL, Searcher
from heterodox.engine.text cimport KernelText

cdef enum:
    REMEMBERS_PAST = 1  # a salt; those of the clock are even

MOST_NODES = 2 ** 62
cdef double FIRST_TICK = 0.25, TICK = 1.0  # seconds
cdef double FIRST_TICK_SHARE = 0.25  # of the time that is left, if that is less


cdef class Prover(Searcher):
    def __init__(self, KernelText text, ProofTable proofs, str start, moves):
        self.text, self.kernel, self.proofs = text, text.kernel, proofs
        self.turns_end_early = self.kernel.parts_are_moves
        self.longest_turn = self.kernel.max_parts
        self.max_height = MAX_HEIGHT - 1 if self.kernel.parts_are_moves else 2 * MAX_TURNS * self.kernel.max_parts
        self.last_height = MAX_HEIGHT
        self.snapshots = <char*>malloc((self.max_height + 1) * snapshot_size(self.kernel))
        self.branches = <Branch*>malloc((self.max_height + 1) * sizeof(Branch) * self.kernel.max_moves)
        self.drawing = <Identity*>malloc((len(moves) + 1) * sizeof(Identity))
        if self.snapshots == NULL or self.branches == NULL or self.drawing == NULL:
            raise MemoryError()
        replay(self, start, moves)

    def __dealloc__(self):
        free(self.snapshots)
        free(self.branches)
        free(self.drawing)

    # What a game may override

    cdef u64 digest(self) noexcept nogil:
        """A second hash of the position. A game overrides it if equal positions can have different bytes."""
        cdef const Frame* now = frame(self.kernel)
        cdef size_t index, size = self.kernel.state_size
        cdef u64 digest = digest_words(state(self.kernel), size // sizeof(u64)) + mix(2 * now.part + now.side)
        for index in range(size - size % sizeof(u64), size):
            digest = mix(digest + (<u8*>state(self.kernel))[index])
        return digest

    cdef int static_solve(self, int turns) noexcept nogil:
        """The exact result, where the game has a quicker way to it than the search; otherwise UNSETTLED.

        For a win at `base` with the attacker to move, it must also fill in `line`.
        """
        return UNSETTLED

    cdef int list_parts(self, int stage, Move* moves) noexcept nogil:
        """It may leave out parts after which the opponent can win at once, if it sets `omitted`."""
        return self.kernel.generate(stage, moves)

    cdef int beam_search(self, int turns) noexcept nogil:
        """Where `uses_beam` is set, this takes the place of the proof-number search."""
        return UNSETTLED

    # Results

    cdef int judge(self, int turns) noexcept nogil:
        """The result if the game or the attacker's turns are over, and otherwise UNSETTLED."""
        cdef const Frame* now = frame(self.kernel)
        if is_decided(now):
            return 0 if (now.verdict == WON) == attacks(self) else NO_WIN
        if turns and now.verdict != DRAWN and now.clock < self.kernel.clock_limit and not is_third_occurrence(self):
            return UNSETTLED
        if without_moves(self) == NO_WIN or self.kernel.has_move(self.kernel.scratch):
            return NO_WIN
        return 0  # a win comes before a draw on the same move

    cdef int look_up(self, int turns, Identity* identity, Facts* facts) noexcept nogil:
        """The result if it needs no search. Otherwise UNSETTLED, with the position's identity and facts."""
        cdef int result = self.judge(turns)
        if result == UNSETTLED:
            result = self.static_solve(turns)
        if result != UNSETTLED or self.aborted:
            return result
        identity[0] = self.identify(turns)
        facts[0] = recall(self.proofs, identity[0])
        if facts.ruled_out >= turns:
            return NO_WIN
        if 0 < facts.win_in <= turns and (facts.move or self.height > self.base or not attacks(self)):
            self.line[0], self.length = facts.move, 1
            return facts.win_in
        return block(self) if self.height >= self.max_height else UNSETTLED

    cdef Identity identify(self, int turns) noexcept nogil:
        cdef const Frame* now = frame(self.kernel)
        cdef u64 salt = REMEMBERS_PAST if remembers_past(self) else 0
        if now.clock + 2 * turns >= self.kernel.clock_limit:
            salt += 2 * (now.clock + 1)
        return salted(Identity(now.key, self.digest()), salt)

    cdef int remember(self, Identity identity, int turns, int result, Move move, u64 first_node) noexcept nogil:
        """Store a settled result, and return it. `move` is the part that wins, if the attacker is to move."""
        cdef Facts facts = recall(self.proofs, identity)
        if result == NO_WIN:
            facts.ruled_out = max(facts.ruled_out, turns)
        elif facts.win_in == 0 or result <= facts.win_in or facts.move == NO_MOVE:
            facts.win_in, facts.move = result, move
        facts.effort = max(facts.effort, effort_of(self.nodes - first_node))
        self.proofs.store(identity, facts)
        self.line[0], self.length = move, 1
        return result

    # Limits

    def set_limits(self, Control control, nodes, on_tick=None):
        """`nodes` more, or no limit if it is None. `on_tick` is called soon, and then every second."""
        self.control, self.on_tick, self.next_tick = control, on_tick, seconds() + FIRST_TICK
        self.next_poll = self.nodes + POLL_INTERVAL
        if control.timed:
            self.next_tick = min(self.next_tick, seconds() + FIRST_TICK_SHARE * (control.hard - seconds()))
        self.last_node = self.nodes + (MOST_NODES if nodes is None else min(nodes, MOST_NODES))

    @property
    def is_spent(self):
        return self.blocked or self.interrupted or self.nodes >= self.last_node or self.control.must_stop()

    def interrupt(self, bint interrupted=True):
        """Any thread may call it."""
        self.interrupted = interrupted

    cdef void allow(self, u64 budget) noexcept nogil:
        """Begin a question at this position. A budget of 0 is all that the limits leave."""
        self.node_limit = min(self.last_node, self.nodes + budget) if budget else self.last_node
        self.next_poll = min(self.node_limit, self.next_poll)
        self.aborted, self.base = False, self.height

    cdef void poll(self) noexcept nogil:
        Searcher.poll(self)
        self.aborted |= self.interrupted
        if self.on_tick is not None and seconds() >= self.next_tick:
            self.next_tick = seconds() + TICK
            with gil:
                self.on_tick()

    # Stepping through the game from Python

    @property
    def attacker_moves(self):
        return attacks(self)

    @property
    def has_series(self):
        return self.kernel.parts_are_moves

    @property
    def is_over(self):
        return self.kernel.final_verdict() != ONGOING

    @property
    def winning_parts(self):
        """After a win with the attacker to move: its next part, or more of its turn."""
        return tuple([self.line[index] for index in range(self.length)])

    @property
    def identity(self):
        return frame(self.kernel).key, self.digest()

    def parts(self):
        return self.kernel.parts()

    def push(self, Move part):
        return self.height < self.max_height and enter(self, part)

    def pop_to(self, int height):
        while self.height > height:
            leave(self)

    def read_parts(self, str text):
        return self.text.read_move(text)

    def write_turns(self, parts):
        return self.text.line_text(parts)


cdef replay(Prover prover, str start, moves):
    cdef const Frame* now = prover.kernel.frames
    prover.text.load(start)
    occurrences = Counter([(now.key, prover.digest())])
    for move in moves:
        prover.text.play(move)
        if now.part:  # only positions between turns repeat
            continue
        if reversible_turns(now) == 0:
            occurrences.clear()
        occurrences[now.key, prover.digest()] += 1
    for (key, digest), count in occurrences.items():
        if count > 1:
            prover.drawing[prover.drawing_count] = Identity(key, digest)
            prover.drawing_count += 1
    prover.attacker, prover.last_reset = now.side, now.turn - reversible_turns(now)
    # Two positions with one key are a collision, or one position with two digests. Neither allows a proof.
    prover.blocked = len({key for key, _ in occurrences}) < len(occurrences)


cdef inline bint remembers_past(Prover prover) noexcept nogil:
    cdef const Frame* now = frame(prover.kernel)
    return prover.drawing_count and now.turn - reversible_turns(now) == prover.last_reset


cdef inline bint is_third_occurrence(Prover prover) noexcept nogil:
    cdef int index
    for index in range(prover.drawing_count if prover.height and remembers_past(prover) else 0):
        if prover.drawing[index].key == frame(prover.kernel).key:
            if prover.drawing[index].digest == prover.digest():
                return True
            block(prover)
    return False
