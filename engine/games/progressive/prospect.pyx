"""A guess at how near the side to move is to a mate, which guides the beams that look for one."""

from heterodox.engine.basics cimport bit, i64, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, KING, KNIGHT, PAWN, ROOK, TABLES, bishop_attacks, distance, forward, pawn_attacks, piece_attacks,
    rook_attacks
)
from heterodox.engine.chessboard.position cimport Board, king_of
from heterodox.engine.evaluation.store cimport store_weights
from heterodox.engine.games.progressive.series cimport Series

from heterodox.engine.evaluation.weights import read_weights

# Arrays by kind start at the pawn.
cdef struct HuntWeights:
    i64 flights[5]  # by the squares that the enemy king can flee to
    i64 covered  # an attacked square beside it
    i64 moved  # a piece that has moved; most mates need few
    i64 own[5]
    i64 enemy[5]
    i64 nearness[6]  # a piece that has moved, for each step nearer to the enemy king
    i64 runner[5]  # a pawn that has moved and can promote in time, by the moves it needs less one
    i64 safe_check[2]  # can be given now, with one move left or with more
    i64 guard  # a square beside the king that another enemy piece defends

cdef HuntWeights WEIGHTS
store_weights(read_weights("progressive/mate_hunt.json"), WEIGHTS, &WEIGHTS, sizeof(HuntWeights))


cdef int mate_prospect(const Series* series) noexcept nogil:
    """It orders a search and proves nothing."""
    cdef const HuntWeights* weights = &WEIGHTS
    cdef const Board* board = &series.position.board
    cdef int side = series.side, king = king_of(board, side ^ 1), square, kind, needed
    cdef u64 own = board.sides[side], enemy = board.sides[side ^ 1], occupied = (own | enemy) ^ bit(king)
    cdef u64 zone = TABLES.king[king]
    cdef u64 diagonal = bishop_attacks(king, occupied), straight = rook_attacks(king, occupied)
    cdef u64 pawns = own & board.kinds[PAWN], reach = pawn_attacks(pawns, side), pieces = own ^ pawns, attacks
    cdef u64 checks = TABLES.pawn[side ^ 1][king] & (forward(pawns, side) & ~occupied | reach & enemy)
    cdef u64 guarded = pawn_attacks(enemy & board.kinds[PAWN], side ^ 1)
    cdef int score = weights.moved * popcount(series.moved) + weights.enemy[0] * popcount(enemy & board.kinds[PAWN])
    while pieces:
        square = pop_lsb(&pieces)
        kind = board.pieces[square] & 7
        attacks = piece_attacks(kind, square, occupied)
        reach |= attacks
        if kind != KING:
            score += weights.own[kind - PAWN]
            checks |= attacks & (
                TABLES.knight[king] if kind == KNIGHT
                else diagonal if kind == BISHOP else straight if kind == ROOK else diagonal | straight
            )
    pieces = enemy & ~(board.kinds[PAWN] | board.kinds[KING])
    while pieces:
        square = pop_lsb(&pieces)
        kind = board.pieces[square] & 7
        guarded |= piece_attacks(kind, square, own | enemy)
        score += weights.enemy[kind - PAWN]
    pieces = series.moved
    while pieces:
        square = pop_lsb(&pieces)
        kind = board.pieces[square] & 7
        score += weights.nearness[kind - PAWN] * (4 - distance(square, king))
        needed = square >> 3 if side else 7 - (square >> 3)
        if kind == PAWN and needed <= min(series.left, 5):
            score += weights.runner[needed - 1]
    score += weights.flights[min(popcount(zone & ~enemy & ~reach), 4)] + weights.covered * popcount(zone & reach)
    score += weights.guard * popcount(zone & guarded)
    return score + weights.safe_check[series.left > 1] * (checks & ~own & ~guarded != 0)
