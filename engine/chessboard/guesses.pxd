# What a glance says of a quiet move on a chessboard: whether it checks, flees, walks into danger or threatens.

from heterodox.engine.basics cimport bit, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, pawn_attacks, piece_attacks, rook_attacks
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of

# On the scale of history.
cdef enum:
    CHECK = 7000
    DANGER = 7000
    PAWN_THREAT = 4000

# Squares, by the kind of the piece that moves.
cdef struct Glance:
    u64 checks[7]
    u64 danger[7]  # where a cheaper piece attacks
    u64 pawn_threats


cdef inline void take_glance(const Board* board, int side, int heading, Glance* glance) noexcept nogil:
    """`heading` is the side whose way the mover's pawns go in chess."""
    cdef u64* checks = glance.checks
    cdef u64* danger = glance.danger
    cdef u64 occupied = board.kinds[OCCUPIED], enemy = board.sides[side ^ 1]
    cdef u64 minors = enemy & (board.kinds[KNIGHT] | board.kinds[BISHOP])
    cdef int origin, king = king_of(board, side ^ 1)
    glance.pawn_threats = pawn_attacks(enemy & ~board.kinds[PAWN], heading ^ 1)
    checks[PAWN], checks[KNIGHT], checks[KING] = TABLES.pawn[heading ^ 1][king], TABLES.knight[king], 0
    checks[BISHOP], checks[ROOK] = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    checks[QUEEN] = checks[BISHOP] | checks[ROOK]
    danger[PAWN] = danger[KING] = 0
    danger[KNIGHT] = danger[BISHOP] = danger[ROOK] = pawn_attacks(pieces_of(board, side ^ 1, PAWN), heading ^ 1)
    while minors:
        origin = pop_lsb(&minors)
        danger[ROOK] |= piece_attacks(board.pieces[origin] & 7, origin, occupied)
    danger[QUEEN] = danger[ROOK]


cdef inline int guess_quiet(const Glance* glance, int kind, int origin, int target) noexcept nogil:
    return (
        CHECK * (glance.checks[kind] & bit(target) != 0)
        + DANGER * (<int>(glance.danger[kind] >> origin & 1) - <int>(glance.danger[kind] >> target & 1))
        + PAWN_THREAT * ((kind == PAWN) & (glance.pawn_threats & bit(target) != 0))
    )


cdef inline bint checks_from(const Board* board, int side, int heading, int kind, int target) noexcept nogil:
    """Whether a piece on that square would attack the enemy king."""
    cdef u64 king = pieces_of(board, side ^ 1, KING)
    if kind == PAWN:
        return TABLES.pawn[heading][target] & king != 0
    return piece_attacks(kind, target, board.kinds[OCCUPIED]) & king != 0
