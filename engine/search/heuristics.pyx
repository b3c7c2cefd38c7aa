"""What alpha-beta may know about a game beyond its rules. A game overrides whatever helps."""

from heterodox.engine.basics cimport Move, mix, u64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport frame


cdef class Heuristics:
    def __init__(self, Evaluator evaluator):
        self.kernel = evaluator.kernel
        self.evaluator = evaluator

    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil:
        """Guess how good each part is.

        A noisy one scores what it wins, or below 0 if it loses material. A quiet one's score is added to its history.
        """
        cdef int index
        for index in range(count):
            scores[index] = 0

    cdef void identify(self, const Move* moves, int* ids, int count) noexcept nogil:
        """A number below MOVE_IDS for each part. Parts that do alike, such as one piece to one square, share one."""
        cdef int index
        for index in range(count):
            ids[index] = mix(2 * moves[index] + frame(self.kernel).side) % MOVE_IDS

    cdef void find_threats(self, const Move* moves, int* threats, int count) noexcept nogil:
        """For each quiet part, THREAT_TO_ORIGIN and THREAT_TO_TARGET as they apply. Left alone, they are all 0."""

    cdef void structure_keys(self, u64* keys) noexcept nogil:
        """STRUCTURE_KEYS numbers for lasting traits of the position, by which the evaluation's errors are learned."""
        cdef int index
        for index in range(STRUCTURE_KEYS):
            keys[index] = 0

    cdef bint seems_check(self, Move move) noexcept nogil:
        """A guess, before the part is made. Such a part may mate, so it isn't pruned for winning too little."""
        return False

    cdef int generate_checks(self, Move* moves) noexcept nogil:
        """Quiet parts that give check, for quiescence to try."""
        return 0

    cdef int net_gain(self, Move move, int gain) noexcept nogil:
        """What is left of a noisy part's gain once the opponent has taken back."""
        return gain

    cdef int quiet_loss(self, Move move) noexcept nogil:
        """The material that a quiet part seems to give away."""
        return 0

    cdef bint allows_null_move(self) noexcept nogil:
        """False where having to move may be a burden."""
        return False

    cdef int generate_candidates(self, int stage, Move* moves) noexcept nogil:
        """The parts that are worth searching. Of a turn's last parts some may be left out, as `omissions` says."""
        return self.kernel.generate(stage, moves)

    cdef int omissions(self) noexcept nogil:
        return OMITS_NOTHING

    cdef bint may_win_in_two(self) noexcept nogil:
        """Whether the root should look for such a win among the turns that are no candidates."""
        return True
