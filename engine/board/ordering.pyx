"""A guess at which chess moves are good, for when history has little to say."""

from heterodox.engine.basics cimport NOISY, Move, bit, clamp, pop_lsb, u64
from heterodox.engine.board.attacks cimport (
    BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, pawn_attacks, piece_attacks, rook_attacks
)
from heterodox.engine.board.evaluation cimport Placement
from heterodox.engine.board.exchange cimport exchange_rank
from heterodox.engine.board.position cimport OCCUPIED, Board, king_of, origin_of, pieces_of, target_of

# On the scale of history.
cdef enum:
    PLACEMENT = 60
    CHECK = 7000
    DANGER = 7000
    PAWN_THREAT = 4000


cdef void rank_moves(
    const Placement* placement, const Board* board, int side, int stage, const Move* moves, int* ranks, int count
) noexcept nogil:
    cdef int index
    if stage != NOISY:
        rank_quiets(placement, board, side, moves, ranks, count)
        return
    for index in range(count):
        ranks[index] = exchange_rank(board, side, moves[index])


cdef void rank_quiets(
    const Placement* placement, const Board* board, int side, const Move* moves, int* ranks, int count
) noexcept nogil:
    """A move on another level than the board's gets 0."""
    cdef u64 checks[7]
    cdef u64 danger[7]  # where a cheaper piece attacks
    cdef u64 occupied = board.kinds[OCCUPIED], enemy = board.sides[side ^ 1]
    cdef u64 minors = enemy & (board.kinds[KNIGHT] | board.kinds[BISHOP])
    cdef u64 forks = pawn_attacks(enemy & ~board.kinds[PAWN], side ^ 1)
    cdef int index, origin, target, piece, kind, gain, king = king_of(board, side ^ 1)
    checks[PAWN], checks[KNIGHT], checks[KING] = TABLES.pawn[side ^ 1][king], TABLES.knight[king], 0
    checks[BISHOP], checks[ROOK] = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    checks[QUEEN] = checks[BISHOP] | checks[ROOK]
    danger[PAWN] = danger[KING] = 0
    danger[KNIGHT] = danger[BISHOP] = danger[ROOK] = pawn_attacks(pieces_of(board, side ^ 1, PAWN), side ^ 1)
    while minors:
        origin = pop_lsb(&minors)
        danger[ROOK] |= piece_attacks(board.pieces[origin] & 7, origin, occupied)
    danger[QUEEN] = danger[ROOK]
    for index in range(count):
        ranks[index] = 0
        if moves[index] & 0xF000:
            continue
        origin, target = origin_of(moves[index]), target_of(moves[index])
        piece = board.pieces[origin]
        kind = piece & 7
        gain = clamp(<int>(placement.worth[piece][target] - placement.worth[piece][origin]), 100)
        ranks[index] = (
            PLACEMENT * (-gain if side else gain)
            + CHECK * (checks[kind] & bit(target) != 0)
            + DANGER * (<int>(danger[kind] >> origin & 1) - <int>(danger[kind] >> target & 1))
            + PAWN_THREAT * ((kind == PAWN) & (forks & bit(target) != 0))
        )
