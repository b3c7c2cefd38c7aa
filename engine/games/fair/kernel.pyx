"""The kernel of fair chess. A turn is two parts: a move, then a second move or END_TURN.

The first part is only noted; both are played together, since each must be legal where the turn began. The first
is always the one that `precedence` puts higher, so each pair has one order.
"""

from heterodox.engine.basics cimport END_TURN, NOISY, NO_MOVE, Move, bit, mix, u64
from heterodox.engine.chessboard.attacks cimport QUEEN
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES, generate_moves
from heterodox.engine.chessboard.position cimport (
    CASTLING, Board, Position, full_key, in_check, move_piece, origin_of, promotion_of, rook_squares, target_of
)
from heterodox.engine.chessboard.verdict cimport judge
from heterodox.engine.kernel cimport Kernel, continue_turn, end_turn, frame, next_state, state


cdef inline u64 squares_used(Move move) noexcept nogil:
    return bit(origin_of(move)) | bit(target_of(move)) | (rook_squares(move) if move & CASTLING else 0)


cdef inline Move precedence(const Board* board, Move move) noexcept nogil:
    """Noisy moves come first, and among them those that take most."""
    cdef int weight = board.pieces[target_of(move)] & 7
    if promotion_of(move):
        weight = weight + QUEEN if promotion_of(move) == QUEEN else 0
    return weight << 24 | move


cdef class FairKernel(Kernel):
    def __init__(self, rules):
        self.allocate(sizeof(State), MAX_BOARD_MOVES + 1)
        self.max_parts = 2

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

    cdef void make_null(self) noexcept nogil:
        end_turn(self, full_key(<Position*>next_state(self, sizeof(State)), frame(self).side ^ 1, 0), True)

    cdef void judge_start(self) noexcept nogil:
        cdef State* now = <State*>state(self)
        frame(self).key = full_key(&now.position, frame(self).side, 0) ^ (mix(END_TURN) if now.one_move else 0)
        judge(frame(self), &now.position.board)
