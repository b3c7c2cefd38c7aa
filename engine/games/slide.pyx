"""The kernel of slide chess."""

from heterodox.engine.basics cimport BLACK, NOISY, WHITE, Move, bit, mix, pop_lsb, popcount, u64
from heterodox.engine.board.attacks cimport (
    KING, KNIGHT, PAWN, QUEEN, TABLES, distance, fill_forward, forward, pawn_attacks, piece_attacks, sideways
)
from heterodox.engine.board.evaluation cimport FULL_PHASE, Pair, blend, for_side, phase_of
from heterodox.engine.board.exchange cimport VALUES
from heterodox.engine.board.position cimport (
    OCCUPIED, Board, has_officer, king_of, pieces_of, promotion_letter, read_board, read_piece, square_name
)
from heterodox.engine.games.slide_moves cimport (
    CAGE_MOVE, IN_RING, INSERTION, MAX_SLIDE_MOVES, Cage, SlideState, attackers_of_cage, end_of, generate_slide_moves,
    is_attacked, piece_on, play_slide_move, reach_from_cage, start_of
)
from heterodox.engine.games.slide_ring cimport FIELD, place_name, read_place
from heterodox.engine.kernel cimport LOST, Frame, Kernel, end_turn, frame, next_state, state
from heterodox.engine.weights.store cimport store_weights

cdef enum:
    START_PHASE = 16
    KING_CAPTURE_RANK = 20000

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


cdef inline u64 key_of(const SlideState* now, int side) noexcept nogil:
    cdef u64 cages = 2 + side
    cdef int owner
    for owner in range(2):
        cages = cages << 10 | now.cages[owner].place << 5 | now.cages[owner].piece << 1 | now.cages[owner].moved
    return now.key ^ mix(cages)


cdef inline void judge(Frame* top, const SlideState* now) noexcept nogil:
    if pieces_of(&now.board, top.side, KING):
        top.checked = is_attacked(now, king_of(&now.board, top.side), top.side ^ 1, now.board.kinds[OCCUPIED])
    else:
        top.verdict = LOST


cdef int capture_rank(const SlideState* now, int side, Move move) noexcept nogil:
    cdef int origin = start_of(move), target = end_of(move), captor, gain
    cdef u64 gone = bit(origin) if origin < IN_RING else 0
    cdef bint defended
    if move & INSERTION:
        return VALUES[QUEEN] // 2  # the pawn may be either side's
    captor, gain = piece_on(now, origin) & 7, VALUES[piece_on(now, target) & 7]
    if gain == VALUES[KING]:
        return KING_CAPTURE_RANK
    if move >> 16:
        gain += VALUES[QUEEN] - VALUES[PAWN]
    if gain + 50 < VALUES[captor]:
        if target < IN_RING:
            defended = is_attacked(now, target, side ^ 1, now.board.kinds[OCCUPIED] ^ gone)
        else:
            defended = attackers_of_cage(now, &now.cages[now.cages[1].place == target - IN_RING], side ^ 1) != 0
        if defended:
            return gain - VALUES[captor]
    return gain - captor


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


cdef class SlideKernel(Kernel):
    cdef Weights weights

    def __init__(self):
        self.allocate(sizeof(SlideState), MAX_SLIDE_MOVES, "slide")

    cdef set_weights(self, dict weights):
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef read_fields(self, list fields):
        cdef SlideState* now = <SlideState*>state(self)
        cdef int owner, side = WHITE if fields[1] == "w" else BLACK
        now.key = read_board(&now.board, fields[0], 9, 8)
        for owner in range(2):
            text = fields[2 + owner]
            content = text[2:].rstrip("*")
            now.cages[owner] = Cage(read_place(text[:2]), read_piece(content) if content else 0, "*" in text)
        self.begin(side, fields[4], key_of(now, side))
        judge(frame(self), now)

    cdef str part_text(self, Move move):
        cdef int square
        cdef list ends = [
            square_name(square) if square < IN_RING else place_name(square - IN_RING)
            for square in (start_of(move), end_of(move))
        ]
        cdef str joint = ">" if move & INSERTION else ""
        return joint.join(ends) + promotion_letter(move >> 16 & 7) + promotion_letter(move >> 19)

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        return generate_slide_moves(<SlideState*>state(self), frame(self).side, stage, moves)

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        cdef int index
        for index in range(count):
            if stage == NOISY:
                ranks[index] = capture_rank(<SlideState*>state(self), frame(self).side, moves[index])
            else:
                ranks[index] = -1000 if moves[index] & CAGE_MOVE else 0

    cdef bint make(self, Move move) noexcept nogil:
        cdef SlideState* after = <SlideState*>next_state(self, sizeof(SlideState))
        cdef int side = frame(self).side
        cdef bint irreversible = play_slide_move(after, side, move)
        judge(end_turn(self, key_of(after, side ^ 1), irreversible), after)
        return True

    cdef bint loses_without_moves(self) noexcept nogil:
        return False

    cdef bint make_pass(self) noexcept nogil:
        cdef int side = frame(self).side
        if not has_officer(<Board*>state(self), side):
            return False
        cdef SlideState* after = <SlideState*>next_state(self, sizeof(SlideState))
        after.cages[side].moved = False
        judge(end_turn(self, key_of(after, side ^ 1), True), after)
        return True

    cdef int evaluate(self) noexcept nogil:
        cdef SlideState* now = <SlideState*>state(self)
        cdef int side = frame(self).side
        cdef u64 white, black
        cdef Pair score = score_pieces(&self.weights, now, WHITE, &white)
        score -= score_pieces(&self.weights, now, BLACK, &black)
        score += score_pressure(&self.weights, &now.board, WHITE, white, black)
        score -= score_pressure(&self.weights, &now.board, BLACK, black, white)
        score += -self.weights.tempo if side else self.weights.tempo
        return for_side(blend(score, min(<int>FULL_PHASE, phase_of(&now.board) * FULL_PHASE // START_PHASE)), side)
