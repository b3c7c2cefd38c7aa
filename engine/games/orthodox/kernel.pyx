"""The kernel of orthodox chess."""

from heterodox.engine.basics cimport QUIET, Move, lsb, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport PAWN, TABLES
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES, en_passant_is_safe, generate_moves
from heterodox.engine.chessboard.position cimport Board, Position, full_key, move_piece, passed_by, pieces_of
from heterodox.engine.chessboard.verdict cimport judge
from heterodox.engine.games.orthodox.chess960 cimport (
    castle_unusually, generate_unusual_castling, has_unusual_rights, is_unusual_castling
)
from heterodox.engine.kernel cimport Kernel, end_turn, frame, next_state, state


cdef bint can_take_en_passant(const Board* board, int side, int target) noexcept nogil:
    cdef u64 captors = TABLES.pawn[side ^ 1][target] & pieces_of(board, side, PAWN)
    while captors:
        if en_passant_is_safe(board, side, pop_lsb(&captors), target):
            return True
    return False


cdef class ChessKernel(Kernel):
    def __init__(self, rules):
        self.allocate(sizeof(Position), MAX_BOARD_MOVES)
        self.all_legal = True

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        cdef Position* position = <Position*>state(self)
        cdef int count, side = frame(self).side
        if stage & QUIET and has_unusual_rights(position, side):
            count = generate_moves(&position.board, side, stage, 0, position.passed, True, moves)
            return count + generate_unusual_castling(position, side, moves + count)
        return generate_moves(&position.board, side, stage, position.castling, position.passed, True, moves)

    cdef bint make(self, Move move) noexcept nogil:
        cdef Position* position = <Position*>next_state(self, sizeof(Position))
        cdef int side = frame(self).side ^ 1
        position.passed = passed_by(&position.board, move)
        cdef bint irreversible = False
        if is_unusual_castling(&position.board, move):
            castle_unusually(position, side ^ 1, move)
        else:
            irreversible = move_piece(position, move)
        if position.passed and not can_take_en_passant(&position.board, side, lsb(position.passed)):
            position.passed = 0
        judge(end_turn(self, full_key(position, side, position.passed), irreversible), &position.board)
        return True

    cdef void make_null(self) noexcept nogil:
        cdef Position* position = <Position*>next_state(self, sizeof(Position))
        position.passed = 0
        end_turn(self, full_key(position, frame(self).side ^ 1, 0), True)

    cdef void judge_start(self) noexcept nogil:
        cdef Position* position = <Position*>state(self)
        frame(self).key = full_key(position, frame(self).side, position.passed)
        judge(frame(self), &position.board)
