"""The evaluation of progressive chess, between series and within one."""

from heterodox.engine.basics cimport bit, lsb, msb, pop_lsb, popcount, u64
from heterodox.engine.board.attacks cimport (
    BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, distance, fill_forward, forward, pawn_attacks,
    piece_attacks, rook_attacks
)
from heterodox.engine.board.evaluation cimport Pair, blend, fill_placement, for_side, judge_ending, phase_of
from heterodox.engine.board.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.games.series cimport Series, is_drawn
from heterodox.engine.weights.store cimport store_weights

from heterodox.engine.weights import read_weights


cdef configure_series(SeriesEvaluator* evaluator, dict weights):
    store_weights(weights, evaluator.weights, &evaluator.weights, sizeof(SeriesWeights))
    store_weights(read_weights("mate_hunt"), evaluator.hunt, &evaluator.hunt, sizeof(HuntWeights))
    fill_placement(&evaluator.placement, &evaluator.weights.placement)


cdef inline u64 reach_of(const Board* board, int side) noexcept nogil:
    cdef u64 pieces = board.sides[side] & ~board.kinds[PAWN]
    cdef u64 reach = pawn_attacks(pieces_of(board, side, PAWN), side)
    cdef int square
    while pieces:
        square = pop_lsb(&pieces)
        reach |= piece_attacks(board.pieces[square] & 7, square, board.kinds[OCCUPIED])
    return reach


cdef inline Pair score_side(
    const SeriesWeights* weights, const Board* board, int side, int role, int moves, u64 reach, u64 enemy_reach
) noexcept nogil:
    """`role` is 0 for the side to move. `moves` is how many it has before the other side moves again."""
    cdef u64 blocked = fill_forward(forward(board.kinds[OCCUPIED], side ^ 1), side ^ 1)
    cdef u64 runners = pieces_of(board, side, PAWN) & ~blocked, prey = reach & board.sides[side ^ 1]
    cdef int kind, needed, escapes = popcount(TABLES.king[king_of(board, side)] & ~board.sides[side] & ~enemy_reach)
    cdef Pair score = weights.mobility[role] * popcount(reach & ~board.sides[side])
    score += weights.king_escapes[role][min(escapes, 3)]
    score += weights.king_pressure[role] * popcount(reach & TABLES.king[king_of(board, side ^ 1)])
    if runners:
        needed = min(lsb(runners) >> 3 if side else 7 - (msb(runners) >> 3), 5)
        score += weights.runner[role][needed - 1 if needed <= moves else 5]
    if prey & board.kinds[KING]:
        score -= weights.checked
    for kind in range(QUEEN, PAWN - 1, -1):
        if prey & board.kinds[kind]:
            return score + weights.best_prey[role][kind - PAWN]
    return score


cdef int evaluate_series(const SeriesEvaluator* evaluator, const Series* series) noexcept nogil:
    """The worth of the position to the side to move."""
    if is_drawn(series):
        return 0
    cdef const Board* board = &series.position.board
    cdef int square, side = series.side
    cdef u64 pieces = board.kinds[OCCUPIED], own = reach_of(board, side), enemy = reach_of(board, side ^ 1)
    cdef Pair score = score_side(&evaluator.weights, board, side, 0, series.left, own, enemy)
    score -= score_side(&evaluator.weights, board, side ^ 1, 1, series.length + 1, enemy, own)
    if side:
        score = -score
    while pieces:
        square = pop_lsb(&pieces)
        score += evaluator.placement.worth[board.pieces[square]][square]
    return for_side(judge_ending(board, blend(score, phase_of(board))), side)


cdef int mate_prospect(const SeriesEvaluator* evaluator, const Series* series) noexcept nogil:
    """A guess at how likely the side to move is to mate within its series. It orders a search and proves nothing."""
    cdef const HuntWeights* weights = &evaluator.hunt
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
