# The features that the games with chess pieces share: where the pieces stand, and what they attack.

from heterodox.engine.basics cimport BLACK, WHITE, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, EVERYWHERE, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, fill_forward, forward, pawn_attacks,
    piece_attacks, rook_attacks, sideways
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.evaluation.features cimport MIRROR_FILES, MIRROR_RANKS, Inputs, thermometer

cdef enum:
    PIECE_BUCKETS = 8

    # The first bit of each group of `threats`. A group by kind starts at the pawn, or at the knight.
    ATTACKED = 0
    HANGING = 5
    ATTACKED_BY_LESSER = 10
    CAN_CHECK = 14
    CAN_CHECK_SAFELY = 18
    FLIGHTS = 22
    KING_ZONE = 26
    MOBILITY = 34
    THREAT_BITS = 62

    MOST_FLIGHTS = KING_ZONE - FLIGHTS
    MOBILITY_BITS = 7  # for each kind
    SQUARES_PER_BIT = 3

# What one side has on a chessboard, as `board_planes` lays it out.
cdef struct BoardPlanes:
    u64 pieces[6]
    u64 passed_pawns
    u64 threats

cdef struct Reach:
    u64 by_kind[2][7]  # entry 0 has all kinds together


cdef inline void describe_pieces(const Board* board, int side, u64* planes, int last_kind) noexcept nogil:
    cdef int kind
    for kind in range(PAWN, last_kind + 1):
        planes[kind - PAWN] = pieces_of(board, side, kind)


cdef inline void set_views(const Board* board, Inputs* inputs) noexcept nogil:
    """Each side sees the board from its own end, with its king on the left half."""
    inputs.views[WHITE] = MIRROR_FILES * (king_of(board, WHITE) >> 2 & 1)
    inputs.views[BLACK] = MIRROR_FILES * (king_of(board, BLACK) >> 2 & 1) | MIRROR_RANKS


cdef inline int bucket_by_pieces(const Board* board) noexcept nogil:
    return min((popcount(board.kinds[OCCUPIED]) - 1) // 4, PIECE_BUCKETS - 1)


cdef inline u64 reach_of_kind(const Board* board, int side, int kind) noexcept nogil:
    cdef u64 attacks = 0, pieces = pieces_of(board, side, kind)
    while pieces:
        attacks |= piece_attacks(kind, pop_lsb(&pieces), board.kinds[OCCUPIED])
    return attacks


cdef inline void find_reach(const Board* board, int side, int heading, Reach* reach) noexcept nogil:
    """`heading` is the side whose way its pawns go in chess. A loop over the kinds would branch on each piece."""
    cdef u64* by_kind = reach.by_kind[side]
    by_kind[PAWN] = pawn_attacks(pieces_of(board, side, PAWN), heading)
    by_kind[KNIGHT] = reach_of_kind(board, side, KNIGHT)
    by_kind[BISHOP] = reach_of_kind(board, side, BISHOP)
    by_kind[ROOK] = reach_of_kind(board, side, ROOK)
    by_kind[QUEEN] = reach_of_kind(board, side, QUEEN)
    by_kind[KING] = reach_of_kind(board, side, KING)
    by_kind[0] = by_kind[PAWN] | by_kind[KNIGHT] | by_kind[BISHOP] | by_kind[ROOK] | by_kind[QUEEN] | by_kind[KING]


cdef inline u64 kinds_among(const Board* board, u64 squares) noexcept nogil:
    """A bit for each kind from the pawn to the queen."""
    cdef int kind
    cdef u64 kinds = 0
    for kind in range(PAWN, KING):
        kinds |= <u64>(squares & board.kinds[kind] != 0) << kind - PAWN
    return kinds


cdef inline u64 attacked_by_lesser(const Board* board, int side, const Reach* reach) noexcept nogil:
    cdef const u64* enemy = reach.by_kind[side ^ 1]
    cdef u64 squares = enemy[PAWN] & ~board.kinds[PAWN] | enemy[ROOK] & board.kinds[QUEEN]
    squares |= (enemy[KNIGHT] | enemy[BISHOP]) & (board.kinds[ROOK] | board.kinds[QUEEN])
    return squares & board.sides[side]


cdef inline u64 checking_kinds(const Board* board, int side, const Reach* reach, u64 allowed) noexcept nogil:
    """A bit for each kind from the knight to the queen that can give check on one of the allowed squares."""
    cdef const u64* own = reach.by_kind[side]
    cdef int king = king_of(board, side ^ 1)
    cdef u64 diagonal = bishop_attacks(king, board.kinds[OCCUPIED]) & allowed
    cdef u64 straight = rook_attacks(king, board.kinds[OCCUPIED]) & allowed
    return (
        (own[KNIGHT] & TABLES.knight[king] & allowed != 0)
        | (own[BISHOP] & diagonal != 0) << 1
        | (own[ROOK] & straight != 0) << 2
        | (own[QUEEN] & (diagonal | straight) != 0) << 3
    )


cdef inline u64 threats(const Board* board, int side, const Reach* reach, u64 field) noexcept nogil:
    """THREAT_BITS facts about one side's pieces and king. `field` is the squares that are in play."""
    cdef const u64* own = reach.by_kind[side]
    cdef u64 enemy = reach.by_kind[side ^ 1][0], pieces = board.sides[side], free = field & ~pieces
    cdef u64 zone = own[KING] & field
    cdef int kind, squares
    cdef u64 bits = kinds_among(board, pieces & enemy) << ATTACKED
    bits |= kinds_among(board, pieces & enemy & ~own[0]) << HANGING
    bits |= kinds_among(board, attacked_by_lesser(board, side, reach)) >> 1 << ATTACKED_BY_LESSER
    bits |= checking_kinds(board, side, reach, free) << CAN_CHECK
    bits |= checking_kinds(board, side, reach, free & ~enemy) << CAN_CHECK_SAFELY
    bits |= thermometer(popcount(zone & free & ~enemy), MOST_FLIGHTS) << FLIGHTS
    bits |= thermometer(popcount(zone & enemy), MOBILITY - KING_ZONE) << KING_ZONE
    for kind in range(KNIGHT, KING):
        squares = popcount(own[kind] & free & ~reach.by_kind[side ^ 1][PAWN])
        bits |= thermometer(squares // SQUARES_PER_BIT, MOBILITY_BITS) << MOBILITY + (kind - KNIGHT) * MOBILITY_BITS
    return bits


cdef inline u64 passed_pawns(const Board* board, int side, int heading) noexcept nogil:
    cdef u64 watched = fill_forward(forward(pieces_of(board, side ^ 1, PAWN), heading ^ 1), heading ^ 1)
    return pieces_of(board, side, PAWN) & ~(watched | sideways(watched))


cdef inline void describe_board(const Board* board, int side, const Reach* reach, BoardPlanes* planes) noexcept nogil:
    describe_pieces(board, side, planes.pieces, KING)
    planes.passed_pawns = passed_pawns(board, side, side)
    planes.threats = threats(board, side, reach, EVERYWHERE)
