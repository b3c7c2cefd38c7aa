"""The kernel of graveyard chess."""

from libc.string cimport memcpy

from heterodox.engine.basics cimport BLACK, NOISY, WHITE, Move, bit, lsb, mix, pop_lsb, popcount, u64
from heterodox.engine.board.attacks cimport BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, pawn_attacks, piece_attacks
from heterodox.engine.board.evaluation cimport (
    Attacks, Evaluator, Pair, blend, configure, for_side, judge_ending, phase_of, score_board
)
from heterodox.engine.board.exchange cimport VALUES, exchange_rank
from heterodox.engine.board.moves cimport MAX_BOARD_MOVES, generate_moves
from heterodox.engine.board.position cimport (
    CASTLING, EN_PASSANT, OCCUPIED, Board, full_key, king_of, lacks_material, move_text, origin_of, pieces_of,
    promotion_of, target_of, victim_square
)
from heterodox.engine.games.graveyard_levels cimport (
    MAX_LEVELS, Column, Levels, arrive, board_at, can_capture_king, level_of, play_move, read_column, read_levels,
    size_in_use
)
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, end_turn, frame, next_state, state
from heterodox.engine.weights.store cimport store_weights

from heterodox.engine.weights import load_weights

# Arrays by kind start at the pawn. Rows of `buried` are levels 1, 2, and all below.
cdef struct Weights:
    Pair buried[3][5]
    Pair buried_pawn_rank[8]
    Pair buried_mobility
    Pair can_rise[5]  # a piece on level 1 that attacks something there
    Pair cushioned[5]  # a piece with another below it: if taken, it bounces back and takes its captor
    Pair undermined[6]  # a piece above one of its own, whose captor would rise and take it too
    Pair king_zone_undermined

# For ordering moves: a piece's worth on each level, in 64ths of its worth on level 0.
cdef int LEVEL_SHARE[MAX_LEVELS]
LEVEL_SHARE[:] = [64, 26, 12, 6, 4, 3, 2, 2, 1, 1]


cdef inline int worth_to(int side, int piece, int level) noexcept nogil:
    cdef int worth = VALUES[piece & 7] * LEVEL_SHARE[level] // 64
    return worth if piece >> 3 == side else -worth


cdef int chain_rank(const Levels* levels, int side, Move move) noexcept nogil:
    """What a capture or promotion wins when its chain has run."""
    cdef int level = level_of(move), square = victim_square(move), piece
    cdef const Board* board = board_at(levels, level)
    cdef Column column
    read_column(levels, square, &column)
    if level == 0 and (levels.count == 1 or column.pieces[1] == 0):
        return exchange_rank(board, side, move)
    piece = board.pieces[origin_of(move)]
    cdef int gain = -worth_to(side, piece, level)
    arrive(&column, 8 * side + promotion_of(move) if promotion_of(move) else piece, level)
    for level in range(levels.count):
        gain += worth_to(side, column.pieces[level], level)
        gain -= worth_to(side, board_at(levels, level).pieces[square], level)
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


cdef Pair score_graveyards(const Weights* weights, const Levels* levels, int side) noexcept nogil:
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
        self.allocate(sizeof(Levels), MAX_LEVELS * MAX_BOARD_MOVES)
        self.expected_turns = 40
        weights = load_weights("graveyard")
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
        cdef int level, index, first, count = 0, side = frame(self).side
        cdef u64 castling = 0 if frame(self).checked else levels.top.castling, passed
        for level in range(levels.count):
            if board_at(levels, level).sides[side]:
                first = count
                passed = levels.top.passed if level == levels.passed_level else 0
                count += generate_moves(board_at(levels, level), side, stage, castling, passed, False, moves + count)
                castling = 0
                if level:
                    for index in range(first, count):
                        moves[index] |= level << 12
        return count

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        cdef int index
        for index in range(count):
            ranks[index] = chain_rank(<Levels*>state(self), frame(self).side, moves[index]) if stage == NOISY else 0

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

    cdef int evaluate(self) noexcept nogil:
        cdef Levels* levels = <Levels*>state(self)
        cdef Board* top = &levels.top.board
        cdef Attacks attacks
        cdef int side = frame(self).side, phase = phase_of(top)
        cdef int score = judge_ending(top, blend(score_board(&self.evaluator, top, side, &attacks), phase))
        if levels.count > 1:
            score += blend(
                score_graveyards(&self.weights, levels, WHITE) - score_graveyards(&self.weights, levels, BLACK), phase
            )
        return for_side(score, side)
