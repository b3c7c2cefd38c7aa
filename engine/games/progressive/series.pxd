# The rules of a game of series, a position, and how one move changes it.

from heterodox.engine.basics cimport ALL, BLACK, WHITE, Move, bit, i16, mix, u64, u8
from heterodox.engine.chessboard.attacks cimport PAWN, RANK_1, forward, pawn_attacks
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES, generate_moves
from heterodox.engine.chessboard.position cimport (
    EN_PASSANT, Position, full_key, in_check, lacks_material, move_piece, origin_of, passed_by, pieces_of, promotion_of,
    target_of, victim_square
)

cdef enum:
    # The rules accept series of 1,000. The search looks at a few after that, and proves nothing from one this long.
    MAX_SERIES = 1008
    MOST_PLACES = 200  # the first lengths and the cycle's, together

    # What a move may do that has a rule of its own.
    CHECK = 1
    CAPTURE = 2
    PROMOTION = 4

    # What a move does to its series.
    REFUSED = 0
    GOES_ON = 1
    ENDS = 2
    CHECKS = 3

cdef struct Rules:
    int ending  # which of CHECK, CAPTURE and PROMOTION end a series
    int last_only  # and which are legal only as the last move of a full one
    bint en_passant_runs
    int quiet_series
    int growth
    int cycle_start
    int places
    int lengths[MOST_PLACES]

cdef struct Series:
    # Its passed squares are the opponent's while the mover may take en passant, and after that the mover's.
    Position position
    u64 moved  # the pieces that have moved in this series
    const Rules* rules
    int left  # the moves still to make, the next one included
    int clock
    i16 length
    i16 grown  # what the cycles so far have added to each length
    u8 place  # among the rules' lengths
    u8 side
    u8 fresh  # no move has been made yet


cdef inline u64 passed_rank(int side) noexcept nogil:
    return RANK_1 << (40 if side else 16)


cdef inline u64 en_passant_targets(const Series* series) noexcept nogil:
    return series.position.passed & passed_rank(series.side ^ 1)


cdef inline int next_length(const Series* series) noexcept nogil:
    """Of the opponent's series."""
    cdef const Rules* rules = series.rules
    if series.place + 1 < rules.places:
        return min(rules.lengths[series.place + 1] + series.grown, <int>MAX_SERIES)
    return min(rules.lengths[rules.cycle_start] + series.grown + rules.growth, <int>MAX_SERIES)


cdef inline void begin_next_series(Series* series) noexcept nogil:
    series.left = next_length(series)
    series.length = series.left
    series.place += 1
    if series.place == series.rules.places:
        series.place = series.rules.cycle_start
        series.grown = min(series.grown + series.rules.growth, <int>MAX_SERIES)
    series.side ^= 1
    series.fresh = True
    series.moved = 0


cdef inline int staged_moves(const Series* series, int stage, Move* moves) noexcept nogil:
    """The moves that are legal in chess. `advance` may still refuse one."""
    cdef const Position* position = &series.position
    cdef u64 passed = en_passant_targets(series)
    return generate_moves(&position.board, series.side, stage, position.castling, passed, True, moves)


cdef inline int series_moves(const Series* series, Move* moves) noexcept nogil:
    return staged_moves(series, ALL, moves)


cdef inline int advance(const Series* before, Move move, Series* after) noexcept nogil:
    """Write the position after a move, which may overwrite the one before, and say what it does to the series."""
    if after != before:
        after[0] = before[0]
    cdef Position* position = &after.position
    cdef int deeds = CAPTURE * (position.board.pieces[victim_square(move)] != 0) | PROMOTION * (promotion_of(move) != 0)
    after.clock += after.fresh
    after.fresh = False
    if move & EN_PASSANT and after.rules.en_passant_runs:
        position.passed &= ~bit(target_of(move))
    elif position.passed:
        position.passed &= passed_rank(after.side) & ~forward(bit(origin_of(move)), after.side ^ 1)
    position.passed |= passed_by(&position.board, move)
    if move_piece(position, move):
        after.clock = 0
    after.moved = after.moved & ~bit(origin_of(move)) | bit(target_of(move))
    after.left -= 1
    deeds |= CHECK * in_check(&position.board, after.side ^ 1)
    if after.left:
        if deeds & after.rules.last_only:
            return REFUSED
        if not deeds & after.rules.ending:
            return GOES_ON
    position.passed &= passed_rank(after.side)
    begin_next_series(after)
    return CHECKS if deeds & CHECK else ENDS


cdef inline bint can_move(const Series* series) noexcept nogil:
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series after
    cdef int index, count = series_moves(series, moves)
    if not series.rules.last_only:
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
    """By the clock or by material. Only the kernel knows of repetitions."""
    return (series.fresh and series.clock >= series.rules.quiet_series) or lacks_material(&series.position.board)


cdef inline bint goes_on(const Series* before, Move move, Series* after) noexcept nogil:
    """Like `advance`, but only says whether the mover is to move again in a game that isn't over."""
    return advance(before, move, after) == GOES_ON and not lacks_material(&after.position.board)


cdef inline u64 capturable_passed(const Series* series) noexcept nogil:
    cdef u64 passed = series.position.passed
    cdef int captor = BLACK if passed & passed_rank(WHITE) else WHITE
    return passed & pawn_attacks(pieces_of(&series.position.board, captor, PAWN), captor) if passed else 0


cdef inline u64 series_key(const Series* series) noexcept nogil:
    """Leaves out the counters, and the passed squares that no pawn attacks."""
    return full_key(&series.position, series.side, capturable_passed(series))


cdef inline u64 key_with_moves_left(const Series* series) noexcept nogil:
    return series_key(series) ^ mix(~<u64>series.left)


cdef inline bint may_take_en_passant(const Series* series) noexcept nogil:
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series after
    cdef int index
    for index in range(series_moves(series, moves)):
        if moves[index] & EN_PASSANT and advance(series, moves[index], &after) != REFUSED:
            return True
    return False


cdef inline u64 passed_for_repetition(const Series* series) noexcept nogil:
    """As in chess, passed squares tell two positions apart only if a capture is legal."""
    cdef u64 passed = capturable_passed(series)
    return 0 if passed and series.fresh and not may_take_en_passant(series) else passed


cdef inline u64 kernel_key(const Series* series) noexcept nogil:
    """Where series grow, it is compared only within one series. Otherwise it finds repetitions too."""
    if series.rules.growth:
        return key_with_moves_left(series)
    cdef u64 counters = <u64>series.place << 16 | series.left
    return full_key(&series.position, series.side, passed_for_repetition(series)) ^ mix(~counters)
