"""The kernel of orthodox chess."""

from heterodox.engine.basics cimport Move, bit, lsb, pop_lsb, u64
from heterodox.engine.board.attacks cimport PAWN, TABLES
from heterodox.engine.board.evaluation cimport (
    Attacks, Evaluator, blend, configure, for_side, judge_ending, phase_of, score_board
)
from heterodox.engine.board.moves cimport MAX_BOARD_MOVES, en_passant_is_safe, generate_moves
from heterodox.engine.board.ordering cimport rank_moves
from heterodox.engine.board.position cimport (
    Board, Position, full_key, has_officer, in_check, lacks_material, move_piece, move_text, passed_by, pieces_of,
    read_position, read_square
)
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, end_turn, frame, next_state, state


cdef bint can_take_en_passant(const Board* board, int side, int target) noexcept nogil:
    cdef u64 captors = TABLES.pawn[side ^ 1][target] & pieces_of(board, side, PAWN)
    while captors:
        if en_passant_is_safe(board, side, pop_lsb(&captors), target):
            return True
    return False


cdef inline void judge(Frame* now, const Board* board) noexcept nogil:
    now.checked = in_check(board, now.side)
    if lacks_material(board):
        now.verdict = DRAWN


cdef class ChessKernel(Kernel):
    cdef Evaluator evaluator

    def __init__(self):
        self.allocate(sizeof(Position), MAX_BOARD_MOVES, "chess")
        self.all_legal = True

    cdef set_weights(self, dict weights):
        configure(&self.evaluator, weights)

    cdef read_fields(self, list fields):
        cdef Position* position = <Position*>state(self)
        cdef int side = read_position(position, fields[0], fields[1], fields[2])
        if fields[3] != "-":
            position.passed = bit(read_square(fields[3]))
        self.begin(side, fields[4], full_key(position, side, position.passed))
        judge(frame(self), &position.board)

    cdef str part_text(self, Move move):
        return move_text(move)

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        cdef Position* position = <Position*>state(self)
        return generate_moves(&position.board, frame(self).side, stage, position.castling, position.passed, True, moves)

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        rank_moves(&self.evaluator.placement, <Board*>state(self), frame(self).side, stage, moves, ranks, count)

    cdef bint make(self, Move move) noexcept nogil:
        cdef Position* position = <Position*>next_state(self, sizeof(Position))
        cdef int side = frame(self).side ^ 1
        position.passed = passed_by(&position.board, move)
        cdef bint irreversible = move_piece(position, move)
        if position.passed and not can_take_en_passant(&position.board, side, lsb(position.passed)):
            position.passed = 0
        judge(end_turn(self, full_key(position, side, position.passed), irreversible), &position.board)
        return True

    cdef bint make_pass(self) noexcept nogil:
        cdef int side = frame(self).side
        if not has_officer(<Board*>state(self), side):
            return False
        cdef Position* position = <Position*>next_state(self, sizeof(Position))
        position.passed = 0
        end_turn(self, full_key(position, side ^ 1, 0), True)
        return True

    cdef int evaluate(self) noexcept nogil:
        cdef Board* board = <Board*>state(self)
        cdef Attacks attacks
        cdef int side = frame(self).side
        cdef int score = blend(score_board(&self.evaluator, board, side, &attacks), phase_of(board))
        return for_side(judge_ending(board, score), side)
