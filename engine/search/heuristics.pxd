from heterodox.engine.basics cimport Move, u64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport Kernel

cdef enum:
    # What the candidates of a position leave out.
    OMITS_NOTHING = 0
    OMITS_LOSSES = 1  # only parts that let the opponent win at once, so the search stays exact
    OMITS_UNLIKELY = 2

    # Which of a quiet part's places the opponent attacks.
    THREAT_TO_TARGET = 1
    THREAT_TO_ORIGIN = 2
    THREATS = 4

    MOVE_IDS = 1024
    NO_MOVE_ID = 0
    STRUCTURE_KEYS = 3


cdef class Heuristics:
    cdef Kernel kernel
    cdef Evaluator evaluator

    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil
    cdef void identify(self, const Move* moves, int* ids, int count) noexcept nogil
    cdef void find_threats(self, const Move* moves, int* threats, int count) noexcept nogil
    cdef void structure_keys(self, u64* keys) noexcept nogil
    cdef bint seems_check(self, Move move) noexcept nogil
    cdef int generate_checks(self, Move* moves) noexcept nogil
    cdef int net_gain(self, Move move, int gain) noexcept nogil
    cdef int quiet_loss(self, Move move) noexcept nogil
    cdef bint allows_null_move(self) noexcept nogil
    cdef int generate_candidates(self, int stage, Move* moves) noexcept nogil
    cdef int omissions(self) noexcept nogil
    cdef bint may_win_in_two(self) noexcept nogil
