"""The stacked boards of graveyard chess, and the chains that run through them."""

from heterodox.engine.basics cimport Move, bit
from heterodox.engine.chessboard.attacks cimport KING, PAWN, RANK_1, TABLES
from heterodox.engine.chessboard.position cimport (
    OCCUPIED, Board, attackers, king_of, move_piece, origin_of, passed_by, pieces_of, promotion_of, put, take,
    target_of, victim_square
)


cdef inline int lift(Levels* levels, int level, int square) noexcept nogil:
    cdef int piece = take(board_at(levels, level), square)
    levels.top.key ^= piece_key(piece, level, square)
    return piece


cdef inline void place(Levels* levels, int piece, int level, int square) noexcept nogil:
    put(board_at(levels, level), piece, square)
    levels.top.key ^= piece_key(piece, level, square)


cdef void read_column(const Levels* levels, int square, Column* column) noexcept nogil:
    cdef int level
    column.count, column.bounce = levels.count, levels.bounce
    column.reached_top = column.king_captured = False
    for level in range(levels.count):
        column.pieces[level] = board_at(levels, level).pieces[square]


cdef void arrive(Column* column, int piece, int level, bint may_rise) noexcept nogil:
    """A piece moves, drops or rises onto a level. Resolves all that follows."""
    if level == column.count:
        return
    cdef int victim = column.pieces[level]
    if victim == 0:
        column.pieces[level] = piece
    elif level == 0 or not may_rise:
        column.reached_top |= level == 0
        column.king_captured |= victim & 7 == KING
        column.pieces[level] = piece
        arrive(column, victim, level + 1, column.bounce)
    else:
        column.pieces[level] = 0
        arrive(column, victim, level + 1, column.bounce)
        arrive(column, piece, level - 1, column.bounce)


cdef void move_into(Column* column, int piece, int level) noexcept nogil:
    """The move itself, whose captor rises under all rules."""
    arrive(column, piece, level, True)


cdef bint run_chain(Levels* levels, int piece, int level, int square, bint may_rise) noexcept nogil:
    """Like `arrive`, but on the boards. False if the chain captures a king."""
    cdef Column column
    read_column(levels, square, &column)
    arrive(&column, piece, level, may_rise)
    if column.reached_top:
        levels.top.castling &= ~bit(square)
    for level in range(levels.count):
        piece = board_at(levels, level).pieces[square]
        if piece != column.pieces[level]:
            if piece:
                lift(levels, level, square)
            if column.pieces[level]:
                place(levels, column.pieces[level], level, square)
    return not column.king_captured


cdef bint can_capture_king(const Levels* levels, int side) noexcept nogil:
    """Only a captor can rise to level 0, and only through levels that are all occupied.

    Without bounces it rises only once.
    """
    cdef int level, piece, king = king_of(&levels.top.board, side ^ 1)
    cdef const Board* board
    for level in range(levels.count if levels.bounce else min(levels.count, 2)):
        board = board_at(levels, level)
        piece = board.pieces[king]
        if piece == 0:
            if levels.passed_level != level or levels.top.passed != bit(king) or king >> 5 == side:
                return False
            return TABLES.pawn[side ^ 1][king] & pieces_of(board, side, PAWN) != 0
        if piece >> 3 != side and attackers(board, king, side, board.kinds[OCCUPIED]):
            return True
    return False


cdef bint play_move(Levels* levels, Move move) noexcept nogil:
    """False if the move's chain captures a king or it leaves the mover in check."""
    cdef int level = level_of(move), origin = origin_of(move), target = target_of(move), square = victim_square(move)
    cdef Board* board = board_at(levels, level)
    cdef int piece = board.pieces[origin], side = piece >> 3
    levels.top.passed = passed_by(board, move)
    levels.passed_level = level
    if level == 0 and board.pieces[square] == 0:
        move_piece(&levels.top, move)
        return not can_capture_king(levels, side ^ 1)

    lift(levels, level, origin)
    if level == 0:
        levels.top.castling &= ~(RANK_1 << 56 * side if piece & 7 == KING else bit(origin))
    if promotion_of(move):
        piece = 8 * side + promotion_of(move)
    if board.pieces[square] == 0:
        place(levels, piece, level, target)
    elif square == target:
        if not run_chain(levels, piece, level, target, True):
            return False
    else:
        run_chain(levels, lift(levels, level, square), level + 1, square, levels.bounce)
        if not run_chain(levels, piece, max(level - 1, 0), target, levels.bounce):
            return False
    return not can_capture_king(levels, side ^ 1)
