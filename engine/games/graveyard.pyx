"""The kernel of graveyard chess."""

from libc.string cimport memcpy

from heterodox.engine.basics cimport BLACK, NOISY, WHITE, Move, bit, lsb, mix, pop_lsb, popcount, u64
from heterodox.engine.board.attacks cimport BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, pawn_attacks, piece_attacks
from heterodox.engine.board.evaluation cimport (
    Attacks, Evaluator, Pair, blend, configure, for_side, judge_ending, phase_of, score_board
)
from heterodox.engine.board.exchange cimport VALUES, exchange_rank
from heterodox.engine.board.moves cimport MAX_BOARD_MOVES, generate_moves
from heterodox.engine.board.ordering cimport rank_quiets
from heterodox.engine.board.position cimport (
    CASTLING, EN_PASSANT, OCCUPIED, Board, attackers,
    full_key, has_officer, in_check, king_of, lacks_material, move_text, origin_of,
    pieces_of, promotion_of, target_of, victim_square
)
from heterodox.engine.games.graveyard_levels cimport (
    MAX_LEVELS, Column, Levels, arrive, board_at, can_capture_king, level_of, play_move, read_column, read_levels,
    size_in_use
)
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, end_turn, frame, next_state, state
from heterodox.engine.weights.store cimport store_weights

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

# For ordering moves: a piece's worth on each level, in 64ths of its worth on level 0.
cdef int LEVEL_SHARE[MAX_LEVELS]
LEVEL_SHARE[:] = [64, 26, 12, 6, 4, 3, 2, 2, 1, 1]


cdef inline int worth_to(int side, int piece, int level) noexcept nogil:
    cdef int worth = VALUES[piece & 7] * LEVEL_SHARE[level] // 64
    return worth if piece >> 3 == side else -worth


cdef int gain_of_arrival(Column* column, int side, int piece, int level, int promotion) noexcept nogil:
    """What `side` wins when its piece moves into a column, and the chain has run."""
    cdef int other, gain = -worth_to(side, piece, level)
    for other in range(column.count):
        gain -= worth_to(side, column.pieces[other], other)
    arrive(column, 8 * side + promotion if promotion else piece, level)
    for other in range(column.count):
        gain += worth_to(side, column.pieces[other], other)
    return gain


cdef int chain_rank(const Levels* levels, int side, Move move) noexcept nogil:
    """What a capture or promotion wins, less what the cheapest recapture on level 0 wins back.

    A captor that stands above its victim can't be taken back at all: it would bounce, and take the next piece too.
    """
    cdef int kind, level = level_of(move), square = victim_square(move), origin = origin_of(move)
    cdef const Board* top = &levels.top.board
    cdef Column column
    cdef u64 captors
    if levels.count == 1:
        return exchange_rank(top, side, move)
    read_column(levels, square, &column)
    cdef int gain = gain_of_arrival(&column, side, board_at(levels, level).pieces[origin], level, promotion_of(move))
    if column.pieces[1] or column.pieces[0] == 0 or column.pieces[0] >> 3 != side:
        return gain
    captors = attackers(top, square, side ^ 1, top.kinds[OCCUPIED] & ~(0 if level else bit(origin)))
    for kind in range(PAWN, KING + 1):
        if captors & top.kinds[kind]:
            return gain - gain_of_arrival(&column, side ^ 1, 8 * (side ^ 1) + kind, 0, 0)
    return gain


cdef bint lacks_material_everywhere(const Levels* levels) noexcept nogil:
    cdef int level, minors = 0
    cdef const Board* board
    if levels.count == 1:
        return lacks_material(&levels.top.board)
    for level in range(levels.count):
        board = board_at(levels, level)
        if board.kinds[PAWN] | board.kinds[ROOK] | board.kinds[QUEEN]:
            return False
        minors += popcount(board.kinds[KNIGHT] | board.kinds[BISHOP])
    return minors <= 1


cdef bint is_legal(const Levels* levels, Move move) noexcept nogil:
    cdef Levels trial
    memcpy(&trial, levels, size_in_use(levels))
    return play_move(&trial, move)


cdef bint can_take_en_passant(const Levels* levels, int side) noexcept nogil:
    cdef int target = lsb(levels.top.passed)
    cdef u64 captors = TABLES.pawn[side ^ 1][target] & pieces_of(board_at(levels, levels.passed_level), side, PAWN)
    while captors:
        if is_legal(levels, pop_lsb(&captors) | target << 6 | levels.passed_level << 12 | EN_PASSANT):
            return True
    return False


cdef inline u64 key_of(const Levels* levels, int side) noexcept nogil:
    cdef u64 key = full_key(&levels.top, side, levels.top.passed)
    return key ^ mix(~<u64>levels.passed_level) if levels.top.passed else key


cdef inline void judge(Frame* now, const Levels* levels) noexcept nogil:
    now.checked = can_capture_king(levels, now.side ^ 1)
    if lacks_material_everywhere(levels):
        now.verdict = DRAWN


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


cdef class GraveyardKernel(Kernel):
    cdef Evaluator evaluator
    cdef Weights weights

    def __init__(self):
        self.allocate(sizeof(Levels), MAX_LEVELS * MAX_BOARD_MOVES, "graveyard")
        self.expected_turns = 40
        self.swing = 90

    cdef set_weights(self, dict weights):
        configure(&self.evaluator, weights)
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef read_fields(self, list fields):
        cdef Levels* levels = <Levels*>state(self)
        cdef int side = WHITE if fields[1] == "w" else BLACK
        read_levels(levels, fields)
        self.begin(side, fields[4], key_of(levels, side))
        judge(frame(self), levels)

    cdef str part_text(self, Move move):
        return f"{move_text(move)}@{level_of(move)}" if level_of(move) else move_text(move)

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        cdef Levels* levels = <Levels*>state(self)
        cdef const Board* board = &levels.top.board
        cdef int level, index, side = frame(self).side
        cdef u64 castling = 0 if frame(self).checked else levels.top.castling
        cdef u64 passed = 0 if levels.passed_level else levels.top.passed
        # What is illegal in chess is illegal here too, except en passant, whose victim may bounce back and block.
        cdef int count = generate_moves(board, side, stage, castling, passed, passed == 0, moves)
        cdef bint must_rise = frame(self).checked and in_check(board, side)
        for level in range(1, levels.count):
            board = board_at(levels, level)
            if board.sides[side]:
                passed = levels.top.passed if level == levels.passed_level else 0
                for index in range(count, count + generate_moves(board, side, stage, 0, passed, False, moves + count)):
                    moves[count] = moves[index] | level << 12
                    count += not must_rise or board.pieces[victim_square(moves[count])] != 0
        return count

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        cdef int index
        if stage != NOISY:
            rank_quiets(&self.evaluator.placement, <Board*>state(self), frame(self).side, moves, ranks, count)
            return
        for index in range(count):
            ranks[index] = chain_rank(<Levels*>state(self), frame(self).side, moves[index])

    cdef bint make(self, Move move) noexcept nogil:
        cdef Levels* levels = <Levels*>state(self)
        cdef int origin = origin_of(move), target = target_of(move), side = frame(self).side ^ 1
        cdef const Board* board = board_at(levels, level_of(move))
        cdef bint irreversible = board.pieces[origin] & 7 == PAWN or board.pieces[target] != 0
        if move & CASTLING and not is_legal(levels, origin | (origin + target) // 2 << 6):
            return False
        levels = <Levels*>next_state(self, size_in_use(levels))
        if not play_move(levels, move):
            return False
        if levels.top.passed and not can_take_en_passant(levels, side):
            levels.top.passed = 0
        judge(end_turn(self, key_of(levels, side), irreversible), levels)
        return True

    cdef bint make_pass(self) noexcept nogil:
        cdef int side = frame(self).side
        if not has_officer(<Board*>state(self), side):
            return False
        cdef Levels* levels = <Levels*>next_state(self, size_in_use(<Levels*>state(self)))
        levels.top.passed = 0
        end_turn(self, key_of(levels, side ^ 1), True)
        return True

    cdef int evaluate(self) noexcept nogil:
        cdef Levels* levels = <Levels*>state(self)
        cdef Board* top = &levels.top.board
        cdef Attacks attacks
        cdef Pair buried
        cdef int side = frame(self).side, phase = phase_of(top)
        cdef int score = judge_ending(top, blend(score_board(&self.evaluator, top, side, &attacks), phase))
        if levels.count > 1:
            buried = score_graveyards(&self.weights, levels, WHITE, side, &attacks)
            score += blend(buried - score_graveyards(&self.weights, levels, BLACK, side, &attacks), phase)
        return for_side(score, side)
