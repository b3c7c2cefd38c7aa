"""What the network sees of a game of series, between series and within one.

A series is long, so it is told what each side can reach in several moves, and how many moves each will have.
"""

from heterodox.engine.basics cimport NO_SCORE, bit, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BACK_RANKS, BISHOP, DARK_SQUARES, EVERYWHERE, KING, KNIGHT, PAWN, QUEEN, RANK_1, ROOK, TABLES, bishop_attacks,
    fill_forward, forward, pawn_attacks, rook_attacks
)
from heterodox.engine.chessboard.endings cimport bare_king_score
from heterodox.engine.chessboard.features cimport THREAT_BITS, Reach, describe_pieces, find_reach, set_views, threats
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.evaluation.features cimport Features, Inputs, thermometer
from heterodox.engine.games.progressive.fills cimport diagonal_fill, king_fill, knight_fill, straight_fill
from heterodox.engine.games.progressive.kernel cimport SeriesKernel
from heterodox.engine.games.progressive.series cimport Series, ghosted_replies, next_length
from heterodox.engine.kernel cimport DRAWN, frame, state

from heterodox.engine.chessboard.planes import PIECES, pawn_squares
from heterodox.engine.evaluation.layout import Layout, Plane, facts

cdef enum:
    BUCKETS = 8
    MOST_MOVES = 12
    LONGEST_RUN = 6  # a pawn's moves to the last rank
    LONGEST_WALK = 6  # of a king, as far as it is followed
    MOST_SPARE = 5
    FEW = 4

    # The first bit of each group of `means`.
    MOVES = 0
    PAWN_COUNT = MOVES + MOST_MOVES
    OFFICER_COUNTS = PAWN_COUNT + 8  # two bits for each kind
    PROMOTION = OFFICER_COUNTS + 8  # how soon
    SPARE_MOVES = PROMOTION + LONGEST_RUN  # after the soonest promotion
    IN_CHECK = SPARE_MOVES + MOST_SPARE
    TO_MOVE = IN_CHECK + 1
    CASTLES = TO_MOVE + 1
    MEANS_BITS = CASTLES + 1

    # And of `prey`. Each of the first four is a `haul`.
    HAUL_BITS = 11
    IN_ONE = 0
    IN_TWO = HAUL_BITS
    BY_PAWNS = 2 * HAUL_BITS
    BY_KING = 3 * HAUL_BITS
    CHECKS_IN_TWO = 4 * HAUL_BITS  # on an unguarded square: by a knight, along a diagonal, along a line
    QUEEN_CONTACT = CHECKS_IN_TWO + 3  # an unguarded square beside the king: in one move, in two, in two with support
    FLIGHTS_IN_TWO = QUEEN_CONTACT + 3  # the enemy king's, that can't be covered in two moves
    BISHOP_PREY = FLIGHTS_IN_TWO + FEW  # enemy men on the bishops' colours
    PREY_BITS = BISHOP_PREY + 2 * FEW

cdef struct Side:
    u64 pieces[6]
    u64 runners
    u64 flights
    u64 holes
    u64 threats
    u64 means
    u64 prey

LAYOUT = Layout(
    "progressive-1",
    (
        *PIECES,
        pawn_squares("pawns with nothing ahead"),
        Plane("the king's flights", 3, 3, stride=8),
        Plane("squares that only the king guards", 3, 3, stride=8),
        facts("threats", THREAT_BITS),
        facts("means", MEANS_BITS),
        facts("prey", PREY_BITS),
    ),
    buckets=BUCKETS,
    most_active=64 + 2 * (8 + 16 + THREAT_BITS + MEANS_BITS + PREY_BITS),
)


cdef inline u64 around(u64 squares, int king) noexcept nogil:
    """Squares beside a king, moved as if it stood on b2."""
    return squares >> king - 9 if king >= 9 else squares << 9 - king


cdef inline u64 guarded(const Reach* reach, int side) noexcept nogil:
    """By anything but the king."""
    cdef const u64* own = reach.by_kind[side]
    return own[PAWN] | own[KNIGHT] | own[BISHOP] | own[ROOK] | own[QUEEN]


cdef inline u64 haul(const Board* board, u64 men) noexcept nogil:
    """How many pawns, minor pieces, rooks and queens these are."""
    cdef u64 bits = thermometer(popcount(men & board.kinds[PAWN]), 5)
    bits |= thermometer(popcount(men & (board.kinds[KNIGHT] | board.kinds[BISHOP])), 3) << 5
    return bits | thermometer(popcount(men & board.kinds[ROOK]), 2) << 8 | <u64>(men & board.kinds[QUEEN] != 0) << 10


cdef inline int run_pawns(const Board* board, int side, int moves, u64* victims) noexcept nogil:
    """The fewest moves in which a pawn promotes, or more than LONGEST_RUN. Also what pawns can take in `moves`."""
    cdef u64 empty = ~board.kinds[OCCUPIED], enemy = board.sides[side ^ 1] & ~board.kinds[KING]
    cdef u64 steps, front = pieces_of(board, side, PAWN)
    cdef int made
    victims[0] = 0
    for made in range(1, LONGEST_RUN + 1):
        steps = forward(front, side) & empty
        if made == 1:
            steps |= forward(steps & RANK_1 << (40 if side else 16), side) & empty
        front = steps | pawn_attacks(front, side) & enemy
        if made <= moves:
            victims[0] |= front & enemy
        if front & BACK_RANKS:
            return made
    return LONGEST_RUN + 1


cdef inline u64 describe_means(const Series* series, int side, int moves, int promotion) noexcept nogil:
    cdef const Board* board = &series.position.board
    cdef int kind
    cdef u64 bits = thermometer(moves, MOST_MOVES) << MOVES
    bits |= thermometer(popcount(pieces_of(board, side, PAWN)), 8) << PAWN_COUNT
    for kind in range(KNIGHT, KING):
        bits |= thermometer(popcount(pieces_of(board, side, kind)), 2) << OFFICER_COUNTS + 2 * (kind - KNIGHT)
    if promotion <= LONGEST_RUN:
        bits |= thermometer(LONGEST_RUN + 1 - promotion, LONGEST_RUN) << PROMOTION
        bits |= thermometer(moves + 1 - promotion, MOST_SPARE) << SPARE_MOVES
    bits |= <u64>(side == series.side) << TO_MOVE
    return bits | <u64>(series.position.castling & board.sides[side] != 0) << CASTLES


cdef inline u64 king_walk(const Board* board, int side, int moves, const Reach* reach) noexcept nogil:
    cdef u64 squares = pieces_of(board, side, KING), allowed = ~(board.sides[side] | reach.by_kind[side ^ 1][0])
    cdef int _step
    for _step in range(min(moves, <int>LONGEST_WALK)):
        squares |= king_fill(squares) & allowed
    return squares


cdef inline u64 describe_prey(const Board* board, int side, int moves, const Reach* reach) noexcept nogil:
    cdef const u64* own = reach.by_kind[side]
    cdef int king = king_of(board, side ^ 1)
    cdef u64 enemy = board.sides[side ^ 1], empty = ~board.kinds[OCCUPIED], free = ~board.sides[side] & ~bit(king)
    cdef u64 leaps = knight_fill(own[KNIGHT] & free), queen = own[QUEEN] & free
    cdef u64 diagonal = diagonal_fill(own[BISHOP] & free | queen, empty)
    cdef u64 straight = straight_fill(own[ROOK] & free | queen, empty)
    cdef u64 in_two = own[0] | leaps | diagonal | straight
    cdef u64 safe = free & ~guarded(reach, side ^ 1), zone = TABLES.king[king]
    cdef u64 bits = haul(board, enemy & own[0]) << IN_ONE | haul(board, enemy & in_two) << IN_TWO
    bits |= haul(board, enemy & king_walk(board, side, moves, reach)) << BY_KING

    bits |= <u64>(leaps & TABLES.knight[king] & safe != 0) << CHECKS_IN_TWO
    bits |= <u64>(diagonal & bishop_attacks(king, ~empty) & safe & ~zone != 0) << CHECKS_IN_TWO + 1
    bits |= <u64>(straight & rook_attacks(king, ~empty) & safe & ~zone != 0) << CHECKS_IN_TWO + 2
    cdef u64 contact = zone & safe & (queen | diagonal | straight) if queen else 0
    cdef u64 support = own[PAWN] | own[KNIGHT] | own[BISHOP] | own[ROOK] | own[KING]
    bits |= ((contact & queen != 0) | (contact != 0) << 1 | <u64>(contact & support != 0) << 2) << QUEEN_CONTACT
    bits |= thermometer(popcount(zone & ~enemy & ~in_two), FEW) << FLIGHTS_IN_TWO

    cdef u64 bishops = pieces_of(board, side, BISHOP)
    cdef u64 colours = DARK_SQUARES if bishops & DARK_SQUARES else 0
    colours |= ~DARK_SQUARES if bishops & ~DARK_SQUARES else 0
    return bits | thermometer(popcount(enemy & colours & ~bit(king)), 2 * FEW) << BISHOP_PREY


cdef inline void describe_side(const Series* series, int side, int moves, const Reach* reach, Side* out) noexcept nogil:
    cdef const Board* board = &series.position.board
    cdef u64 victims
    cdef int king = king_of(board, side), promotion = run_pawns(board, side, moves, &victims)
    describe_pieces(board, side, out.pieces, KING)
    out.runners = pieces_of(board, side, PAWN) & ~fill_forward(forward(board.kinds[OCCUPIED], side ^ 1), side ^ 1)
    out.flights = around(TABLES.king[king] & ~board.sides[side] & ~reach.by_kind[side ^ 1][0], king)
    out.holes = around(TABLES.king[king] & ~guarded(reach, side), king)
    out.threats = threats(board, side, reach, EVERYWHERE)
    out.means = describe_means(series, side, moves, promotion)
    out.prey = describe_prey(board, side, moves, reach) | haul(board, victims) << BY_PAWNS


cdef class SeriesFeatures(Features):
    def __init__(self, kernel):
        self.set_layout(LAYOUT, 2 * sizeof(Side))

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const Series* series = <Series*>state(self.kernel)
        cdef const Board* board = &series.position.board
        cdef Side* sides = <Side*>inputs.bits
        cdef Reach reach
        cdef int side, mover = series.side, moves = series.left
        for side in range(2):
            find_reach(board, side, side, &reach)
        cdef bint checked = reach.by_kind[mover ^ 1][0] & pieces_of(board, mover, KING) != 0
        if checked and series.rules.ending and ghosted_replies(series) > 0:
            moves = 1
        describe_side(series, mover, moves, &reach, sides + mover)
        describe_side(series, mover ^ 1, next_length(series), &reach, sides + (mover ^ 1))
        sides[mover].means |= <u64>checked << IN_CHECK
        set_views(board, inputs)
        inputs.bucket = min(moves, <int>BUCKETS) - 1

    cdef int known_score(self) noexcept nogil:
        cdef const Series* series = <Series*>state(self.kernel)
        if frame(self.kernel).verdict == DRAWN:
            return 0
        if (<SeriesKernel>self.kernel).is_short:  # a king that runs far in one series can't be driven to a corner
            return bare_king_score(&series.position.board, series.side)
        return NO_SCORE
