"""The kernel of graveyard chess."""

from libc.string cimport memcpy

from heterodox.engine.basics cimport Move, lsb, mix, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport BISHOP, KNIGHT, PAWN, QUEEN, ROOK, TABLES
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES, generate_moves
from heterodox.engine.chessboard.position cimport (
    CASTLING, EN_PASSANT, Board, full_key, in_check, lacks_material, origin_of, pieces_of, target_of, victim_square
)
from heterodox.engine.games.graveyard.levels cimport (
    MAX_LEVELS, Levels, board_at, can_capture_king, level_of, play_move, size_in_use
)
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, end_turn, frame, next_state, state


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


cdef class GraveyardKernel(Kernel):
    cdef bint bounce

    def __init__(self, rules):
        self.bounce = rules.bounce
        self.allocate(sizeof(Levels), MAX_LEVELS * MAX_BOARD_MOVES)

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

    cdef void make_null(self) noexcept nogil:
        cdef Levels* levels = <Levels*>next_state(self, size_in_use(<Levels*>state(self)))
        levels.top.passed = 0
        end_turn(self, key_of(levels, frame(self).side ^ 1), True)

    cdef void judge_start(self) noexcept nogil:
        (<Levels*>state(self)).bounce = self.bounce
        frame(self).key = key_of(<Levels*>state(self), frame(self).side)
        judge(frame(self), <Levels*>state(self))
