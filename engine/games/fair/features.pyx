"""What the network sees of fair chess. Checks matter most: a capture that comes with one can't be answered."""

from heterodox.engine.basics cimport popcount, u64
from heterodox.engine.chessboard.attacks cimport BACK_RANKS, KING, PAWN, forward
from heterodox.engine.chessboard.endings cimport bare_king_score
from heterodox.engine.chessboard.features cimport (
    CAN_CHECK, CAN_CHECK_SAFELY, PIECE_BUCKETS, THREAT_BITS, BoardPlanes, Reach, attacked_by_lesser, bucket_by_pieces,
    describe_board, find_reach, kinds_among, set_views
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, pieces_of
from heterodox.engine.evaluation.features cimport Features, Inputs, thermometer
from heterodox.engine.kernel cimport frame, state

from heterodox.engine.chessboard.planes import board_planes
from heterodox.engine.evaluation.layout import Layout, facts

cdef enum:
    # The first bit of each group of `double_threats`.
    LOOSE_PIECES = 0
    CHECKERS = 4
    PREY_WITH_CHECK = 8
    PREY_WITH_SAFE_CHECK = 13
    PROMOTERS = 18
    DOUBLE_THREAT_BITS = 20

cdef struct Side:
    BoardPlanes board
    u64 double_threats

LAYOUT = Layout(
    "fair-1",
    (*board_planes(THREAT_BITS), facts("double threats", DOUBLE_THREAT_BITS)),
    buckets=PIECE_BUCKETS, most_active=64 + 48 + 2 * (THREAT_BITS + DOUBLE_THREAT_BITS),
)


cdef inline u64 double_threats(const Board* board, int side, const Reach* reach, u64 own_threats) noexcept nogil:
    """What a side could do with two moves at once."""
    cdef u64 prey = board.sides[side ^ 1] & reach.by_kind[side][0] & ~board.kinds[KING]
    cdef u64 loose = prey & ~reach.by_kind[side ^ 1][0] | attacked_by_lesser(board, side ^ 1, reach)
    cdef u64 checkers = own_threats >> CAN_CHECK & 15, prey_kinds = kinds_among(board, prey)
    cdef u64 bits = thermometer(popcount(loose), CHECKERS - LOOSE_PIECES) << LOOSE_PIECES
    bits |= thermometer(popcount(checkers), PREY_WITH_CHECK - CHECKERS) << CHECKERS
    if checkers:
        bits |= prey_kinds << PREY_WITH_CHECK
    if own_threats >> CAN_CHECK_SAFELY & 15:
        bits |= prey_kinds << PREY_WITH_SAFE_CHECK
    cdef u64 promotions = forward(pieces_of(board, side, PAWN), side) & BACK_RANKS & ~board.kinds[OCCUPIED]
    return bits | thermometer(popcount(promotions), DOUBLE_THREAT_BITS - PROMOTERS) << PROMOTERS


cdef class FairFeatures(Features):
    def __init__(self, kernel):
        self.set_layout(LAYOUT, 2 * sizeof(Side))

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const Board* board = <Board*>state(self.kernel)
        cdef Side* sides = <Side*>inputs.bits
        cdef Reach reach
        cdef int side
        for side in range(2):
            find_reach(board, side, side, &reach)
        for side in range(2):
            describe_board(board, side, &reach, &sides[side].board)
            sides[side].double_threats = double_threats(board, side, &reach, sides[side].board.threats)
        set_views(board, inputs)
        inputs.bucket = bucket_by_pieces(board)

    cdef int known_score(self) noexcept nogil:
        return bare_king_score(<Board*>state(self.kernel), frame(self.kernel).side)
