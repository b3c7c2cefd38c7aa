"""The evaluation of graveyard chess."""

from heterodox.engine.basics cimport BLACK, WHITE, bit, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport KING, PAWN, TABLES, pawn_attacks, piece_attacks
from heterodox.engine.chessboard.evaluation cimport (
    Attacks, BoardEvaluator, Pair, blend, for_side, judge_ending, phase_of, score_board
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.evaluation.store cimport store_weights
from heterodox.engine.games.graveyard.levels cimport Levels, board_at
from heterodox.engine.kernel cimport frame, state

# Arrays by kind start at the pawn. Rows of `buried` are levels 1, 2, and all below.
cdef struct Weights:
    Pair buried[3][5]
    Pair buried_pawn_rank[8]
    Pair buried_mobility
    Pair can_rise[5]  # a piece on level 1 that attacks something there
    Pair cushioned[5]  # a piece with another below it: if taken, it bounces back and takes its captor
    Pair undermined[6]  # a piece above one of its own, whose captor would rise and take it too
    Pair exposed[2][5]  # attacked with nothing below it, so that no defender helps; the mover's pieces come first
    Pair king_zone_undermined


cdef Pair score_graveyards(
    const Weights* weights, const Levels* levels, int side, int mover, const Attacks* attacks
) noexcept nogil:
    cdef const Board* top = &levels.top.board
    cdef const Board* below = &levels.graveyards[0]
    cdef u64 pieces = pieces_of(below, side, PAWN), prey = below.sides[side ^ 1], reach
    cdef u64 cushioned = top.sides[side] & below.kinds[OCCUPIED], undermined = top.sides[side] & below.sides[side]
    cdef int level, kind, square
    cdef Pair score = weights.can_rise[0] * (pawn_attacks(pieces, side) & prey != 0)
    while pieces:
        score += weights.buried_pawn_rank[pop_lsb(&pieces) >> 3 ^ 7 * side]
    pieces = below.sides[side] & ~below.kinds[PAWN]
    while pieces:
        square = pop_lsb(&pieces)
        kind = below.pieces[square] & 7
        reach = piece_attacks(kind, square, below.kinds[OCCUPIED])
        score += weights.buried_mobility * popcount(reach) + weights.can_rise[kind - PAWN] * (reach & prey != 0)
    for level in range(1, levels.count):
        if board_at(levels, level).sides[side]:
            for kind in range(PAWN, KING):
                pieces = pieces_of(board_at(levels, level), side, kind)
                score += weights.buried[min(level, 3) - 1][kind - PAWN] * popcount(pieces)
    pieces = top.sides[side] & attacks.by_kind[side ^ 1][0] & ~(cushioned | top.kinds[KING])
    while pieces:
        score += weights.exposed[side != mover][(top.pieces[pop_lsb(&pieces)] & 7) - PAWN]
    while cushioned:
        square = pop_lsb(&cushioned)
        kind = top.pieces[square] & 7
        if kind != KING:
            score += weights.cushioned[kind - PAWN]
        if undermined & bit(square) and prey:
            score += weights.undermined[kind - PAWN]
    return score + weights.king_zone_undermined * popcount(TABLES.king[king_of(top, side)] & below.kinds[OCCUPIED])


cdef class GraveyardEvaluator(BoardEvaluator):
    cdef Weights weights

    cdef set_weights(self, dict weights):
        BoardEvaluator.set_weights(self, weights)
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef int evaluate(self) noexcept nogil:
        cdef Levels* levels = <Levels*>state(self.kernel)
        cdef Board* top = &levels.top.board
        cdef Attacks attacks
        cdef Pair buried
        cdef int side = frame(self.kernel).side, phase = phase_of(top)
        cdef int score = judge_ending(top, blend(score_board(&self.terms, top, side, &attacks), phase))
        if levels.count > 1:
            buried = score_graveyards(&self.weights, levels, WHITE, side, &attacks)
            score += blend(buried - score_graveyards(&self.weights, levels, BLACK, side, &attacks), phase)
        return for_side(score, side)
