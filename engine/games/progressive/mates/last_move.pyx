"""Finds a mate in one move. Most checks are never made."""

from heterodox.engine.basics cimport NO_MOVE, Move, bit, lsb, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport (
    BACK_RANKS, BISHOP, KING, KNIGHT, PAWN, QUEEN, RANK_1, ROOK, TABLES, bishop_attacks, forward, pawn_attacks,
    piece_attacks, rook_attacks, sideways
)
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, attackers, in_check, king_of, origin_of
from heterodox.engine.games.progressive.series cimport (
    CAPTURE, CHECK, CHECKS, PROMOTION, Series, advance, can_move, en_passant_targets, series_moves
)

cdef enum:
    DOUBLE_CHECK = -1

cdef u64 CASTLING_SQUARES = 0x38  # d1 to f1: a rook that castles checks from one, or past the king's square


cdef inline u64 sliders_of(const Board* board, int side) noexcept nogil:
    return board.sides[side] & (board.kinds[BISHOP] | board.kinds[ROOK] | board.kinds[QUEEN])


cdef inline u64 attacks_from(int piece, int square, u64 occupied) noexcept nogil:
    return TABLES.pawn[piece >> 3][square] if piece & 7 == PAWN else piece_attacks(piece & 7, square, occupied)


cdef inline bint may_be_early_check(const Series* series, int origin, int target, u64 occupied) noexcept nogil:
    """Whether an answer to a check might give check itself, where only the last move of a series may."""
    if not series.rules.last_only & CHECK:
        return False
    cdef const Board* board = &series.position.board
    cdef int king = king_of(board, series.side), piece = board.pieces[origin]
    if TABLES.line[king][origin] & sliders_of(board, series.side ^ 1) & ~bit(origin):
        return True
    if piece & 7 == PAWN and bit(target) & BACK_RANKS:
        return True
    return attacks_from(piece, target, occupied ^ bit(origin)) & bit(king) != 0


cdef inline bint has_flight(const Series* series, int piece, int origin, int target) noexcept nogil:
    cdef const Board* board = &series.position.board
    cdef int side = series.side, king = king_of(board, side ^ 1), square
    cdef u64 occupied = board.kinds[OCCUPIED] ^ bit(origin) | bit(target), enemy = board.sides[side ^ 1] & ~bit(target)
    cdef u64 squares = TABLES.king[king] & ~enemy & ~attacks_from(piece, target, occupied ^ bit(king))
    while squares:
        square = pop_lsb(&squares)
        if not attackers(board, square, side, occupied ^ bit(king)) & ~bit(origin):
            if not may_be_early_check(series, king, square, occupied):
                return True
    return False


cdef inline bint has_guard(const Series* series, int origin, int target, int checker) noexcept nogil:
    """Whether a piece can take the checker or block its check, if that is the only one."""
    cdef const Board* board = &series.position.board
    cdef int side = series.side, king = king_of(board, side ^ 1), square, guard
    cdef u64 occupied = board.kinds[OCCUPIED] ^ bit(origin) | bit(target), enemy = board.sides[side ^ 1] & ~bit(target)
    cdef u64 guards, pinners = (sliders_of(board, side) & ~bit(origin) | bit(target)) & ~bit(checker)
    cdef u64 officers = enemy & ~(board.kinds[PAWN] | board.kinds[KING]), pawns = enemy & board.kinds[PAWN]
    cdef u64 squares = TABLES.between[king][checker] | bit(checker)
    while squares:
        square = pop_lsb(&squares)
        guards = attackers(board, square, side ^ 1, occupied) & officers
        guards |= pawns & (TABLES.pawn[side][square] if square == checker else forward(bit(square), side))
        while guards:
            guard = pop_lsb(&guards)
            if not TABLES.line[king][guard] & pinners and not may_be_early_check(series, guard, square, occupied):
                return True
    return False


cdef bint is_parried(const Series* series, int piece, int origin, int target, int checker) noexcept nogil:
    """True only if the check from `checker`, which may be DOUBLE_CHECK, certainly has an answer after this move.

    It holds where an answer may capture and promote.
    """
    if series.rules.last_only & (CAPTURE | PROMOTION):
        return False
    if has_flight(series, piece, origin, target):
        return True
    return checker != DOUBLE_CHECK and has_guard(series, origin, target, checker)


cdef bint is_mate(const Series* series, Move move) noexcept nogil:
    """The move may leave the mover's own king in check."""
    cdef Series after = series[0]
    after.left = 1
    if advance(&after, move, &after) != CHECKS:
        return False
    return not in_check(&after.position.board, series.side) and not can_move(&after)


cdef Move try_checks(const Series* series, int origin, u64 targets) noexcept nogil:
    cdef int target, piece = series.position.board.pieces[origin]
    while targets:
        target = pop_lsb(&targets)
        if not is_parried(series, piece, origin, target, target) and is_mate(series, origin | target << 6):
            return origin | target << 6
    return NO_MOVE


cdef inline Move first_mate(const Series* series, int origin, u64 targets) noexcept nogil:
    """Most pieces have no check, and so cost no call."""
    return try_checks(series, origin, targets) if targets else NO_MOVE


cdef inline u64 pawn_targets(const Board* board, int side, int origin) noexcept nogil:
    cdef u64 empty = ~board.kinds[OCCUPIED], steps = forward(bit(origin), side) & empty
    steps |= forward(steps & RANK_1 << (40 if side else 16), side) & empty
    return steps | TABLES.pawn[side][origin] & board.sides[side ^ 1]


cdef inline Move mate_by_promotion(const Series* series, int king, int origin) noexcept nogil:
    """For a pawn that uncovers no check."""
    cdef const Board* board = &series.position.board
    cdef u64 targets = pawn_targets(board, series.side, origin), occupied = board.kinds[OCCUPIED] ^ bit(origin)
    cdef u64 diagonal = bishop_attacks(king, occupied), straight = rook_attacks(king, occupied)
    cdef Move move
    cdef int target, kind
    targets &= diagonal | straight | TABLES.knight[king]
    while targets:
        target = pop_lsb(&targets)
        for kind in range(KNIGHT, KING):
            if not piece_attacks(kind, target, occupied) & bit(king):
                continue
            move = origin | target << 6 | kind << 16
            if not is_parried(series, 8 * series.side + kind, origin, target, target) and is_mate(series, move):
                return move
    return NO_MOVE


cdef Move discovered_mate(const Series* series, int king, int slider, int origin) noexcept nogil:
    """By a move of the one piece that stands between a slider and the king."""
    cdef const Board* board = &series.position.board
    cdef int target, checker, piece = board.pieces[origin]
    cdef u64 occupied = board.kinds[OCCUPIED] ^ bit(origin), targets
    if piece & 7 == KING or (piece & 7 == PAWN and forward(bit(origin), series.side) & BACK_RANKS):
        return unusual_mate(series, bit(origin))
    if piece & 7 == PAWN:
        targets = pawn_targets(board, series.side, origin)
    else:
        targets = piece_attacks(piece & 7, origin, occupied) & ~board.sides[series.side]
    targets &= ~TABLES.line[king][slider]
    while targets:
        target = pop_lsb(&targets)
        checker = DOUBLE_CHECK if attacks_from(piece, target, occupied) & bit(king) else slider
        if not is_parried(series, piece, origin, target, checker) and is_mate(series, origin | target << 6):
            return origin | target << 6
    return NO_MOVE


cdef inline u64 unusual_checkers(const Series* series, u64 straight) noexcept nogil:
    """The pieces that may check by castling or en passant."""
    cdef const Board* board = &series.position.board
    cdef int side = series.side
    cdef u64 own = board.sides[side], pieces = 0
    if series.position.castling & own and straight & (CASTLING_SQUARES << 56 * side):
        pieces = own & board.kinds[KING]
    return pieces | own & board.kinds[PAWN] & pawn_attacks(en_passant_targets(series), side ^ 1)


cdef Move unusual_mate(const Series* series, u64 pieces) noexcept nogil:
    cdef Move moves[MAX_BOARD_MOVES]
    cdef int index
    for index in range(series_moves(series, moves)):
        if pieces & bit(origin_of(moves[index])) and is_mate(series, moves[index]):
            return moves[index]
    return NO_MOVE


cdef Move mating_move(const Series* series) noexcept nogil:
    """A move that mates if it is the last of the series, or NO_MOVE."""
    cdef const Board* board = &series.position.board
    cdef int origin, slider, side = series.side, king = king_of(board, side ^ 1)
    cdef u64 own = board.sides[side], occupied = board.kinds[OCCUPIED], targets, behind
    cdef u64 diagonal = bishop_attacks(king, occupied), straight = rook_attacks(king, occupied)
    cdef u64 unusual = unusual_checkers(series, straight), usual = own & ~unusual
    cdef Move move = unusual_mate(series, unusual) if unusual else NO_MOVE

    cdef u64 pieces = own & (
        bishop_attacks(king, occupied ^ diagonal & own) & (board.kinds[BISHOP] | board.kinds[QUEEN])
        | rook_attacks(king, occupied ^ straight & own) & (board.kinds[ROOK] | board.kinds[QUEEN])
    )
    while pieces and not move:
        slider = pop_lsb(&pieces)
        origin = lsb(TABLES.between[king][slider] & own)
        usual &= ~bit(origin)
        move = discovered_mate(series, king, slider, origin)

    pieces = usual & board.kinds[QUEEN]
    while pieces and not move:
        origin = pop_lsb(&pieces)
        move = first_mate(series, origin, piece_attacks(QUEEN, origin, occupied) & (diagonal | straight) & ~own)
    pieces = usual & board.kinds[ROOK]
    while pieces and not move:
        origin = pop_lsb(&pieces)
        move = first_mate(series, origin, rook_attacks(origin, occupied) & straight & ~own)
    pieces = usual & board.kinds[BISHOP]
    while pieces and not move:
        origin = pop_lsb(&pieces)
        move = first_mate(series, origin, bishop_attacks(origin, occupied) & diagonal & ~own)
    pieces = usual & board.kinds[KNIGHT]
    while pieces and not move:
        origin = pop_lsb(&pieces)
        move = first_mate(series, origin, TABLES.knight[origin] & TABLES.knight[king] & ~own)

    pieces = usual & board.kinds[PAWN] & forward(BACK_RANKS, side ^ 1)
    usual ^= pieces
    while pieces and not move:
        move = mate_by_promotion(series, king, pop_lsb(&pieces))
    targets = TABLES.pawn[side ^ 1][king]
    behind = forward(targets, side ^ 1)
    pieces = usual & board.kinds[PAWN] & (behind | sideways(behind) | forward(behind, side ^ 1))
    while pieces and not move:
        origin = pop_lsb(&pieces)
        move = first_mate(series, origin, pawn_targets(board, side, origin) & targets)
    return move


cdef Move early_mating_move(const Series* series) noexcept nogil:
    """A move that mates and is legal with as many moves as are left, or NO_MOVE. It makes every move, for any rules."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series after
    cdef int index
    for index in range(series_moves(series, moves)):
        if advance(series, moves[index], &after) == CHECKS and not can_move(&after):
            return moves[index]
    return NO_MOVE
