"""The kernel of fair chess. A turn is two parts: a move, then a second move or END_TURN.

The first part is only noted; both are played together, since each must be legal where the turn began. The first
is always the one that `precedence` puts higher, so each pair has one order.
"""

from heterodox.engine.basics cimport BLACK, END_TURN, NO_MOVE, NOISY, WHITE, Move, bit, mix, popcount, u64
from heterodox.engine.board.attacks cimport (
    BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, rook_attacks
)
from heterodox.engine.board.evaluation cimport (
    Attacks, Evaluator, Pair, blend, configure, for_side, judge_ending, phase_of, score_board
)
from heterodox.engine.board.moves cimport MAX_BOARD_MOVES, generate_moves
from heterodox.engine.board.ordering cimport rank_moves
from heterodox.engine.board.position cimport (
    CASTLING, OCCUPIED, Board, Position, full_key, has_officer, in_check, king_of, lacks_material, move_piece,
    move_text, origin_of, pieces_of, promotion_of, read_position, rook_squares, target_of
)
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, continue_turn, end_turn, frame, next_state, state
from heterodox.engine.weights.store cimport store_weights

cdef str INITIAL_ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"

cdef struct State:
    Position position
    Move first
    bint one_move  # White's first turn

# Checks matter far more than in chess: each move of the answer must meet one, and only the king can meet two.
# The first index is 0 for the side to move.
cdef struct Weights:
    Pair loose_prey[2][3]  # one enemy piece that can be won, two, or more than a turn can save
    Pair loose_queen[2]
    Pair siege[2][3][4]  # by how many kinds of piece can give check, safely or not, and by the king's free squares
    Pair ready_checks[2]  # a square to check from
    # A capture that comes with a check can't be answered. By whether the check is safe, and the best piece attacked.
    Pair prey_with_check[2][2][5]


cdef inline u64 squares_used(Move move) noexcept nogil:
    return bit(origin_of(move)) | bit(target_of(move)) | (rook_squares(move) if move & CASTLING else 0)


cdef inline Move precedence(const Board* board, Move move) noexcept nogil:
    """Noisy moves come first, and among them those that take most."""
    cdef int weight = board.pieces[target_of(move)] & 7
    if promotion_of(move):
        weight = weight + QUEEN if promotion_of(move) == QUEEN else 0
    return weight << 24 | move


cdef inline void judge(Frame* now, const Board* board) noexcept nogil:
    now.checked = in_check(board, now.side)
    if lacks_material(board):
        now.verdict = DRAWN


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


cdef class FairKernel(Kernel):
    cdef Evaluator evaluator
    cdef Weights weights

    def __init__(self):
        self.allocate(sizeof(State), MAX_BOARD_MOVES + 1, "fair")
        self.expected_turns = 18
        self.swing, self.breadth, self.haste = 350, 16, 3

    cdef set_weights(self, dict weights):
        configure(&self.evaluator, weights)
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef read_fields(self, list fields):
        cdef State* now = <State*>state(self)
        cdef int side = read_position(&now.position, fields[0], fields[1], fields[2])
        now.first = NO_MOVE
        now.one_move = fields[0] == INITIAL_ARRAY and side == WHITE and fields[5] == "1"
        self.begin(side, fields[4], full_key(&now.position, side, 0) ^ (mix(END_TURN) if now.one_move else 0))
        judge(frame(self), &now.position.board)

    cdef str part_text(self, Move move):
        return "" if move == END_TURN else move_text(move)

    cdef str join_parts(self, list texts):
        return Kernel.join_parts(self, sorted(texts))

    cdef tuple read_turn(self, str text):
        cdef list parts = [self.find_part(part) for part in text.split(",")]
        return tuple(parts + [END_TURN])[:2]

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        cdef State* now = <State*>state(self)
        cdef Board* board = &now.position.board
        cdef int index, kept = 0
        cdef int count = generate_moves(board, frame(self).side, stage, now.position.castling, 0, True, moves)
        if now.first == NO_MOVE:
            return count
        cdef u64 used = squares_used(now.first)
        cdef Move limit = 0 if now.one_move else precedence(board, now.first)
        for index in range(count):
            moves[kept] = moves[index]
            kept += (precedence(board, moves[index]) < limit) & (squares_used(moves[index]) & used == 0)
        if stage & NOISY:
            moves[kept] = END_TURN
            kept += 1
        return kept

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        if count and moves[count - 1] == END_TURN:
            count -= 1
            ranks[count] = -1
        rank_moves(&self.evaluator.placement, <Board*>state(self), frame(self).side, stage, moves, ranks, count)

    cdef bint make(self, Move move) noexcept nogil:
        cdef State* after = <State*>next_state(self, sizeof(State))
        cdef int side = frame(self).side
        if after.first == NO_MOVE:
            after.first = move
            continue_turn(self, frame(self).key ^ mix(<u64>move << 32))
            return True
        cdef bint irreversible = move_piece(&after.position, after.first)
        if move != END_TURN:
            irreversible |= move_piece(&after.position, move)
            if in_check(&after.position.board, side):
                return False
        after.first = NO_MOVE
        after.one_move = False
        judge(end_turn(self, full_key(&after.position, side ^ 1, 0), irreversible), &after.position.board)
        return True

    cdef bint make_pass(self) noexcept nogil:
        cdef int side = frame(self).side
        if not has_officer(<Board*>state(self), side):
            return False
        end_turn(self, full_key(<Position*>next_state(self, sizeof(State)), side ^ 1, 0), True)
        return True

    cdef int evaluate(self) noexcept nogil:
        cdef Board* board = <Board*>state(self)
        cdef Attacks attacks
        cdef int side = frame(self).side
        cdef Pair score = score_board(&self.evaluator, board, side, &attacks)
        score += score_side(&self.weights, board, WHITE, side, &attacks)
        score -= score_side(&self.weights, board, BLACK, side ^ 1, &attacks)
        return for_side(judge_ending(board, blend(score, phase_of(board))), side)
