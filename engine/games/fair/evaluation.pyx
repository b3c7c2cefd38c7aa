"""The evaluation of fair chess."""

from heterodox.engine.basics cimport BLACK, WHITE, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, rook_attacks
)
from heterodox.engine.chessboard.evaluation cimport (
    Attacks, BoardEvaluator, Pair, blend, for_side, judge_ending, phase_of, score_board
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.evaluation.store cimport store_weights
from heterodox.engine.kernel cimport frame, state

# Checks matter far more than in chess: each move of the answer must meet one, and only the king can meet two.
# The first index is 0 for the side to move.
cdef struct Weights:
    Pair loose_prey[2][3]  # one enemy piece that can be won, two, or more than a turn can save
    Pair loose_queen[2]
    Pair siege[2][3][4]  # by how many kinds of piece can give check, safely or not, and by the king's free squares
    Pair ready_checks[2]  # a square to check from
    # A capture that comes with a check can't be answered. By whether the check is safe, and the best piece attacked.
    Pair prey_with_check[2][2][5]


cdef inline Pair score_side(
    const Weights* weights, const Board* board, int side, int role, const Attacks* attacks
) noexcept nogil:
    cdef const u64* own = attacks.by_kind[side]
    cdef u64 enemy_reach = attacks.by_kind[side ^ 1][0]
    cdef u64 majors = board.kinds[ROOK] | board.kinds[QUEEN]
    cdef u64 loose = own[0] & ~enemy_reach | own[PAWN] & ~board.kinds[PAWN] | (own[KNIGHT] | own[BISHOP]) & majors
    loose = (loose | own[ROOK] & board.kinds[QUEEN]) & board.sides[side ^ 1] & ~board.kinds[KING]
    cdef int king = king_of(board, side ^ 1), flights = popcount(TABLES.king[king] & ~board.sides[side ^ 1] & ~own[0])
    cdef u64 diagonal = bishop_attacks(king, board.kinds[OCCUPIED]) & ~board.sides[side]
    cdef u64 straight = rook_attacks(king, board.kinds[OCCUPIED]) & ~board.sides[side]
    cdef u64 knight = own[KNIGHT] & TABLES.knight[king] & ~board.sides[side], bishop = own[BISHOP] & diagonal
    cdef u64 rook = own[ROOK] & straight, queen = own[QUEEN] & (diagonal | straight)
    cdef int checkers = (knight != 0) + (bishop != 0) + (rook != 0) + (queen != 0)
    cdef Pair score = weights.siege[role][min(checkers, 2)][min(flights, 3)]
    score += weights.ready_checks[role] * popcount(knight | bishop | rook | queen)
    cdef int kind, safe = (knight | bishop | rook | queen) & ~enemy_reach != 0
    for kind in range(QUEEN if checkers else 0, 0, -1):
        if own[0] & pieces_of(board, side ^ 1, kind):
            score += weights.prey_with_check[role][safe][kind - PAWN]
            break
    if loose:
        score += weights.loose_prey[role][min(popcount(loose), 3) - 1]
        score += weights.loose_queen[role] * (loose & board.kinds[QUEEN] != 0)
    return score


cdef class FairEvaluator(BoardEvaluator):
    cdef Weights weights

    cdef set_weights(self, dict weights):
        BoardEvaluator.set_weights(self, weights)
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef int evaluate(self) noexcept nogil:
        cdef Board* board = <Board*>state(self.kernel)
        cdef Attacks attacks
        cdef int side = frame(self.kernel).side
        cdef Pair score = score_board(&self.terms, board, side, &attacks)
        score += score_side(&self.weights, board, WHITE, side, &attacks)
        score -= score_side(&self.weights, board, BLACK, side ^ 1, &attacks)
        return for_side(judge_ending(board, blend(score, phase_of(board))), side)
