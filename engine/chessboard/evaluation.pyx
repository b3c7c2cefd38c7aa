"""The evaluation of one chess board, which each 8x8 game weighs in its own way and adds to."""

from heterodox.engine.basics cimport BLACK, WHITE, bit, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, FILE_A, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, distance, fill_forward, forward,
    pawn_attacks, piece_attacks, rook_attacks, sideways
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.evaluation.store cimport store_weights

# Each further square that a piece can go to is worth less than the one before.
cdef int MOBILITY[28]
MOBILITY[:] = [round(4 * squares ** 0.5) - 8 for squares in range(28)]


cdef void fill_placement(Placement* placement, const PlacementWeights* weights) noexcept nogil:
    cdef int kind, square, file
    cdef Pair worth
    for kind in range(6):
        for square in range(64):
            file = min(square & 7, 7 - (square & 7))
            worth = weights.material[kind] + weights.files[kind][file] + weights.ranks[kind][square >> 3]
            placement.worth[PAWN + kind][square] = worth
            placement.worth[8 + PAWN + kind][square ^ 56] = -worth


cdef class BoardEvaluator(Evaluator):
    cdef set_weights(self, dict weights):
        store_weights(weights, self.terms.weights, &self.terms.weights, sizeof(BoardWeights))
        fill_placement(&self.terms.placement, &self.terms.weights.placement)


cdef inline Pair score_pawns(const BoardWeights* weights, const Board* board, int side) noexcept nogil:
    cdef u64 own = pieces_of(board, side, PAWN), enemy = pieces_of(board, side ^ 1, PAWN)
    cdef u64 behind = fill_forward(forward(own, side ^ 1), side ^ 1)
    cdef u64 files = behind | fill_forward(own, side)
    cdef u64 watched = fill_forward(forward(enemy, side ^ 1), side ^ 1)
    cdef u64 passed = own & ~(behind | watched | sideways(watched))
    cdef int square, rank, stop, king = king_of(board, side)
    cdef Pair score = weights.doubled_pawn * popcount(own & behind)
    score += weights.isolated_pawn * popcount(own & ~sideways(files))
    score += weights.connected_pawn * popcount(own & (sideways(own) | pawn_attacks(own, side)))
    while passed:
        square = pop_lsb(&passed)
        rank = square >> 3 ^ 7 * side
        stop = square - 8 if side else square + 8
        score += weights.passed_pawn[rank - (board.pieces[stop] != 0)]
        score += weights.passed_pawn_escort * ((rank - 1) * distance(king, stop))
        score += weights.passed_pawn_chase * ((rank - 1) * distance(king_of(board, side ^ 1), stop))
    cdef u64 front = forward(bit(king) | sideways(bit(king)), side)
    score += weights.king_shelter * (2 * popcount(own & front) + popcount(own & forward(front, side)))
    return score + weights.king_open_file * popcount((bit(king) | sideways(bit(king))) & ~files)


cdef inline Pair score_pieces(
    const BoardWeights* weights, const Board* board, int side, Attacks* attacks
) noexcept nogil:
    cdef u64 occupied = board.kinds[OCCUPIED], pieces, reach, file
    cdef u64 roomy = ~(pieces_of(board, side, PAWN) | attacks.by_kind[side ^ 1][PAWN] | pieces_of(board, side, KING))
    cdef u64 zone = attacks.by_kind[side ^ 1][KING]
    cdef int kind, square, besiegers = 0
    cdef Pair score = 0, siege = 0
    zone |= forward(zone, side ^ 1)
    attacks.by_kind[side][0] = attacks.by_kind[side][PAWN] | attacks.by_kind[side][KING]
    for kind in range(KNIGHT, KING):
        attacks.by_kind[side][kind] = 0
        pieces = pieces_of(board, side, kind)
        while pieces:
            square = pop_lsb(&pieces)
            reach = piece_attacks(kind, square, occupied)
            attacks.by_kind[side][kind] |= reach
            score += weights.mobility[kind - KNIGHT] * MOBILITY[popcount(reach & roomy)]
            besiegers += reach & zone != 0
            siege += weights.king_attack[kind - KNIGHT] * popcount(reach & zone)
            if kind == ROOK:
                file = FILE_A << (square & 7) & board.kinds[PAWN]
                if file & board.sides[side] == 0:
                    score += weights.rook_half_open_file if file else weights.rook_open_file
        attacks.by_kind[side][0] |= attacks.by_kind[side][kind]
    if popcount(pieces_of(board, side, BISHOP)) > 1:
        score += weights.bishop_pair
    return score + siege * min(besiegers, 4)


cdef inline Pair score_threats(
    const BoardWeights* weights, const Board* board, int side, const Attacks* attacks
) noexcept nogil:
    cdef const u64* own = attacks.by_kind[side]
    cdef u64 guarded = attacks.by_kind[side ^ 1][0], safe = ~(guarded | board.sides[side])
    cdef u64 prey = board.sides[side ^ 1] & ~board.kinds[KING]
    cdef u64 lesser = (own[KNIGHT] | own[BISHOP]) & (board.kinds[ROOK] | board.kinds[QUEEN])
    cdef int king = king_of(board, side ^ 1)
    cdef u64 diagonal = bishop_attacks(king, board.kinds[OCCUPIED]) & safe
    cdef u64 straight = rook_attacks(king, board.kinds[OCCUPIED]) & safe
    return (
        weights.threat_by_pawn * popcount(prey & own[PAWN] & ~board.kinds[PAWN])
        + weights.threat_by_lesser * popcount(prey & (lesser | own[ROOK] & board.kinds[QUEEN]))
        + weights.hanging_piece * popcount(prey & own[0] & ~guarded)
        + weights.safe_check[0] * (own[KNIGHT] & TABLES.knight[king] & safe != 0)
        + weights.safe_check[1] * (own[BISHOP] & diagonal != 0)
        + weights.safe_check[2] * (own[ROOK] & straight != 0)
        + weights.safe_check[3] * (own[QUEEN] & (diagonal | straight) != 0)
    )


cdef Pair score_board(const BoardTerms* terms, const Board* board, int mover, Attacks* attacks) noexcept nogil:
    """The score from White's side. Also fills in what each side attacks."""
    cdef const BoardWeights* weights = &terms.weights
    cdef Pair score = -weights.tempo if mover else weights.tempo
    cdef u64 pieces = board.kinds[OCCUPIED]
    cdef int side, square
    while pieces:
        square = pop_lsb(&pieces)
        score += terms.placement.worth[board.pieces[square]][square]
    for side in range(2):
        attacks.by_kind[side][PAWN] = pawn_attacks(pieces_of(board, side, PAWN), side)
        attacks.by_kind[side][KING] = TABLES.king[king_of(board, side)]
    score += score_pawns(weights, board, WHITE) - score_pawns(weights, board, BLACK)
    score += score_pieces(weights, board, WHITE, attacks)
    score -= score_pieces(weights, board, BLACK, attacks)
    return score + score_threats(weights, board, WHITE, attacks) - score_threats(weights, board, BLACK, attacks)


cdef inline int force_of(const Board* board, int side) noexcept nogil:
    cdef u64 own = board.sides[side]
    cdef int minors = popcount(own & (board.kinds[KNIGHT] | board.kinds[BISHOP]))
    return 3 * minors + 5 * popcount(own & board.kinds[ROOK]) + 9 * popcount(own & board.kinds[QUEEN])


cdef int judge_ending(const Board* board, int score) noexcept nogil:
    """Shrink White's score where the lead can't win, and where it can, make it pay to corner the king."""
    cdef int leader = score < 0
    cdef int force = force_of(board, leader), defence = force_of(board, leader ^ 1), king, chase
    if not pieces_of(board, leader, PAWN):
        if force - defence < 4 or force == 3 * popcount(pieces_of(board, leader, KNIGHT)) == 6:
            return score // (16 if force <= 6 else 3)
    if defence > 3 or force < defence + 5:
        return score
    king = king_of(board, leader ^ 1)
    chase = 10 * (max(king & 7, 7 - (king & 7)) + max(king >> 3, 7 - (king >> 3)) - 8)
    chase += 12 * (7 - distance(king, king_of(board, leader)))
    return score - chase if leader else score + chase
