"""The evaluation of progressive chess, between series and within one."""

from heterodox.engine.basics cimport lsb, msb, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    KING, PAWN, QUEEN, TABLES, fill_forward, forward, pawn_attacks, piece_attacks
)
from heterodox.engine.chessboard.evaluation cimport (
    Pair, Placement, PlacementWeights, blend, fill_placement, for_side, judge_ending, phase_of
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.evaluation.store cimport store_weights
from heterodox.engine.games.progressive.series cimport Series, is_drawn
from heterodox.engine.kernel cimport state

# Arrays of two have the side to move first. Arrays by kind start at the pawn.
cdef struct SeriesWeights:
    PlacementWeights placement
    Pair runner[2][6]  # the best pawn that can promote within its owner's next moves, by the moves it needs less one
    Pair best_prey[2][5]  # the dearest piece that is attacked
    Pair mobility[2]
    Pair king_escapes[2][4]  # by the free squares beside the king
    Pair king_pressure[2]  # an attacked square beside the enemy king
    Pair checked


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


cdef inline int evaluate_series(SeriesEvaluator evaluator, const Series* series) noexcept nogil:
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


cdef class SeriesEvaluator(Evaluator):
    cdef SeriesWeights weights
    cdef Placement placement

    cdef set_weights(self, dict weights):
        store_weights(weights, self.weights, &self.weights, sizeof(SeriesWeights))
        fill_placement(&self.placement, &self.weights.placement)

    cdef int evaluate(self) noexcept nogil:
        return evaluate_series(self, <Series*>state(self.kernel))
