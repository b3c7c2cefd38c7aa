"""The evaluation of slide chess."""

from heterodox.engine.basics cimport BLACK, WHITE, bit, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    KING, KNIGHT, PAWN, TABLES, distance, fill_forward, forward, pawn_attacks, piece_attacks, sideways
)
from heterodox.engine.chessboard.evaluation cimport FULL_PHASE, Pair, blend, for_side, phase_of
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.evaluation.store cimport store_weights
from heterodox.engine.games.slide.moves cimport Cage, SlideState, reach_from_cage
from heterodox.engine.games.slide.ring cimport FIELD
from heterodox.engine.kernel cimport frame, state

cdef enum:
    START_PHASE = 16

# Arrays by kind start at the pawn, or at the knight if they have four entries. Files count from the nearer edge,
# and ranks from the owner's side.
cdef struct Weights:
    Pair material[6]
    Pair files[6][4]
    Pair ranks[6][6]
    Pair mobility[4]
    Pair passed_pawn[6]
    Pair connected_pawn
    Pair in_own_cage[5]  # it can be carried to any place of the ring
    Pair in_enemy_cage[5]
    Pair cage_free  # the cage may move next turn
    Pair king_pressure
    Pair king_escape
    Pair king_shelter
    Pair king_chase
    Pair hanging_piece
    Pair threat_by_pawn
    Pair tempo


cdef Pair score_pieces(const Weights* weights, const SlideState* now, int side, u64* reach) noexcept nogil:
    """Also finds the squares that the side attacks."""
    cdef const Board* board = &now.board
    cdef u64 pieces = board.sides[side], pawns = pieces_of(board, side, PAWN), attacks
    cdef u64 enemy_pawns = pieces_of(board, side ^ 1, PAWN), watched = fill_forward(forward(enemy_pawns, side), side)
    cdef u64 roomy = FIELD & ~pieces & ~pawn_attacks(enemy_pawns, side)
    cdef int square, kind, rank, owner
    cdef const Cage* cage
    reach[0] = pawn_attacks(pawns, side ^ 1)
    cdef Pair score = weights.connected_pawn * popcount(pawns & (reach[0] | sideways(pawns)))
    score += weights.threat_by_pawn * popcount(reach[0] & board.sides[side ^ 1] & ~board.kinds[PAWN])
    while pieces:
        square = pop_lsb(&pieces)
        kind = board.pieces[square] & 7
        rank = (square >> 3) - 1 if side else 6 - (square >> 3)
        score += weights.material[kind - PAWN] + weights.ranks[kind - PAWN][rank]
        score += weights.files[kind - PAWN][min((square & 7) - 1, 7 - (square & 7))]
        if kind == PAWN:
            score += weights.passed_pawn[rank] * (bit(square) & (watched | sideways(watched)) == 0)
            continue
        attacks = piece_attacks(kind, square, board.kinds[OCCUPIED])
        reach[0] |= attacks
        if kind != KING:
            score += weights.mobility[kind - KNIGHT] * popcount(attacks & roomy)
    for owner in range(2):
        cage = &now.cages[owner]
        if cage.piece and cage.piece >> 3 == side:
            kind = cage.piece & 7
            reach[0] |= reach_from_cage(now, cage)
            score += weights.material[kind - PAWN]
            score += weights.in_own_cage[kind - PAWN] if owner == side else weights.in_enemy_cage[kind - PAWN]
    return score + weights.cage_free * (not now.cages[side].moved)


cdef Pair score_pressure(
    const Weights* weights, const Board* board, int side, u64 reach, u64 enemy_reach
) noexcept nogil:
    cdef int king = king_of(board, side), enemy_king = king_of(board, side ^ 1)
    cdef int pressed = popcount(reach & TABLES.king[enemy_king] & FIELD)
    cdef u64 around = TABLES.king[king] & FIELD, own = board.sides[side]
    cdef Pair score = weights.king_pressure * (pressed * pressed)
    score += weights.king_escape * min(popcount(around & ~own & ~enemy_reach), 3)
    score += weights.king_shelter * popcount(around & own)
    if board.sides[side ^ 1] & ~(board.kinds[KING] | board.kinds[PAWN]) == 0:
        score += weights.king_chase * (6 - distance(king, enemy_king))
    return score + weights.hanging_piece * popcount(board.sides[side ^ 1] & reach & ~enemy_reach)


cdef class SlideEvaluator(Evaluator):
    cdef Weights weights

    cdef set_weights(self, dict weights):
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef int evaluate(self) noexcept nogil:
        cdef SlideState* now = <SlideState*>state(self.kernel)
        cdef int side = frame(self.kernel).side
        cdef u64 white, black
        cdef Pair score = score_pieces(&self.weights, now, WHITE, &white)
        score -= score_pieces(&self.weights, now, BLACK, &black)
        score += score_pressure(&self.weights, &now.board, WHITE, white, black)
        score -= score_pressure(&self.weights, &now.board, BLACK, black, white)
        score += -self.weights.tempo if side else self.weights.tempo
        return for_side(blend(score, min(<int>FULL_PHASE, phase_of(&now.board) * FULL_PHASE // START_PHASE)), side)
