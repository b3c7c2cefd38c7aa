# A position of progressive chess, and how one move of a series changes it.

from heterodox.engine.basics cimport ALL, Move, bit, mix, u64
from heterodox.engine.chessboard.attacks cimport PAWN, forward, pawn_attacks
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES, generate_moves
from heterodox.engine.chessboard.position cimport (
    Position, full_key, in_check, lacks_material, move_piece, origin_of, passed_by, pieces_of, target_of, victim_square
)

cdef enum:
    # The rules accept series of 1,000. The search looks at a few after that, and treats any later one as this long.
    MAX_SERIES = 1008
    QUIET_SERIES_LIMIT = 10

    AUSSIE = 0
    SCOTTISH = 1
    ITALIAN = 2

    # What a move does to its series.
    REFUSED = 0
    GOES_ON = 1
    ENDS = 2
    CHECKS = 3

cdef struct Series:
    Position position
    u64 moved  # the pieces that have moved in this series
    int style
    int side
    int length
    int left  # the moves still to make, the next one included
    int clock
    bint fresh  # no move has been made yet


cdef inline int staged_moves(const Series* series, int stage, Move* moves) noexcept nogil:
    """The moves that are legal in chess. `advance` may still refuse one."""
    cdef const Position* position = &series.position
    cdef u64 passed = position.passed if series.fresh else 0
    return generate_moves(&position.board, series.side, stage, position.castling, passed, True, moves)


cdef inline int series_moves(const Series* series, Move* moves) noexcept nogil:
    return staged_moves(series, ALL, moves)


cdef inline int advance(const Series* before, Move move, Series* after) noexcept nogil:
    """Write the position after a move, which may overwrite the one before, and say what it does to the series."""
    if after != before:
        after[0] = before[0]
    cdef Position* position = &after.position
    cdef bint captures = position.board.pieces[victim_square(move)] != 0
    if after.fresh:
        after.fresh = False
        after.clock += 1
        position.passed = 0
    position.passed &= ~forward(bit(origin_of(move)), after.side ^ 1)
    position.passed |= passed_by(&position.board, move)
    if move_piece(position, move):
        after.clock = 0
    after.moved = after.moved & ~bit(origin_of(move)) | bit(target_of(move))
    after.left -= 1
    cdef bint checks = in_check(&position.board, after.side ^ 1)
    if after.left:
        if checks and after.style == ITALIAN:
            return REFUSED
        if not checks and not (captures and after.style == AUSSIE):
            return GOES_ON
    after.side ^= 1
    after.length = after.left = min(after.length + 1, <int>MAX_SERIES)
    after.fresh = True
    after.moved = 0
    return CHECKS if checks else ENDS


cdef inline bint can_move(const Series* series) noexcept nogil:
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series after
    cdef int index, count = series_moves(series, moves)
    if series.style != ITALIAN:
        return count > 0
    for index in range(count):
        if advance(series, moves[index], &after) != REFUSED:
            return True
    return False


cdef inline int ghosted_replies(const Series* series) noexcept nogil:
    """The number of legal moves if each of them ends the series at once, and otherwise -1."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series after
    cdef int index, effect, count = 0
    for index in range(series_moves(series, moves)):
        effect = advance(series, moves[index], &after)
        if effect == GOES_ON:
            return -1
        count += effect != REFUSED
    return count


cdef inline bint is_drawn(const Series* series) noexcept nogil:
    return (series.fresh and series.clock >= QUIET_SERIES_LIMIT) or lacks_material(&series.position.board)


cdef inline bint goes_on(const Series* before, Move move, Series* after) noexcept nogil:
    """Like `advance`, but only says whether the mover is to move again in a game that isn't over."""
    return advance(before, move, after) == GOES_ON and not lacks_material(&after.position.board)


cdef inline u64 capturable_passed(const Series* series) noexcept nogil:
    cdef int captor = series.side if series.fresh else series.side ^ 1
    cdef u64 passed = series.position.passed
    return passed & pawn_attacks(pieces_of(&series.position.board, captor, PAWN), captor) if passed else 0


cdef inline u64 series_key(const Series* series) noexcept nogil:
    """Leaves out the counters, and the passed squares that no pawn attacks."""
    return full_key(&series.position, series.side, capturable_passed(series))


cdef inline u64 key_with_moves_left(const Series* series) noexcept nogil:
    return series_key(series) ^ mix(~<u64>series.left)
