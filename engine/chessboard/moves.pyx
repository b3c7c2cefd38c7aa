"""The move generator of all the 8x8 games."""

from heterodox.engine.basics cimport NOISY, QUIET, Move, bit, lsb, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport (
    BACK_RANKS, BISHOP, EVERYWHERE, FILE_A, FILE_H, KING, KNIGHT, PAWN, QUEEN, RANK_1, ROOK, TABLES, bishop_attacks,
    forward, rook_attacks
)
from heterodox.engine.chessboard.position cimport CASTLING, EN_PASSANT, OCCUPIED, Board, attackers, king_of, pieces_of


cdef inline Move* add_moves(Move* moves, int origin, u64 targets) noexcept nogil:
    while targets:
        moves[0] = origin | pop_lsb(&targets) << 6
        moves += 1
    return moves


cdef inline Move* add_steps(Move* moves, u64 targets, int step) noexcept nogil:
    cdef int target
    while targets:
        target = pop_lsb(&targets)
        moves[0] = target - step | target << 6
        moves += 1
    return moves


cdef inline Move* add_promotions(Move* moves, u64 targets, int step, int stage) noexcept nogil:
    """Promotion to a queen is noisy, and any other is quiet."""
    cdef int target, kind
    while targets:
        target = pop_lsb(&targets)
        for kind in range(KNIGHT if stage & QUIET else QUEEN, KING if stage & NOISY else QUEEN):
            moves[0] = target - step | target << 6 | kind << 16
            moves += 1
    return moves


cdef inline Move* add_pawn_moves(
    Move* moves, const Board* board, int side, int stage, u64 pawns, u64 allowed
) noexcept nogil:
    cdef int step = -8 if side else 8
    cdef u64 empty = ~board.kinds[OCCUPIED], prey = board.sides[side ^ 1] & allowed
    cdef u64 ahead = forward(pawns, side)
    cdef u64 pushes = ahead & empty, west = (ahead & ~FILE_A) >> 1 & prey, east = (ahead & ~FILE_H) << 1 & prey
    if ahead & BACK_RANKS:
        moves = add_promotions(moves, pushes & allowed & BACK_RANKS, step, stage)
        moves = add_promotions(moves, west & BACK_RANKS, step - 1, stage)
        moves = add_promotions(moves, east & BACK_RANKS, step + 1, stage)
    if stage & NOISY:
        moves = add_steps(moves, west & ~BACK_RANKS, step - 1)
        moves = add_steps(moves, east & ~BACK_RANKS, step + 1)
    if stage & QUIET:
        moves = add_steps(moves, pushes & allowed & ~BACK_RANKS, step)
        moves = add_steps(moves, forward(pushes & RANK_1 << (40 if side else 16), side) & empty & allowed, 2 * step)
    return moves


cdef inline Move* add_castling(Move* moves, const Board* board, int side, u64 rooks) noexcept nogil:
    cdef int rook, way, king = 60 if side else 4
    cdef u64 occupied = board.kinds[OCCUPIED]
    while rooks:
        rook = pop_lsb(&rooks)
        way = 1 if rook > king else -1
        if not (
            TABLES.between[king][rook] & occupied
            or attackers(board, king + way, side ^ 1, occupied)
            or attackers(board, king + 2 * way, side ^ 1, occupied)
        ):
            moves[0] = king | king + 2 * way << 6 | CASTLING
            moves += 1
    return moves


cdef bint en_passant_is_safe(const Board* board, int side, int origin, int target) noexcept nogil:
    cdef u64 victim = bit(target ^ 8)
    cdef u64 occupied = board.kinds[OCCUPIED] ^ bit(origin) ^ bit(target) ^ victim
    return attackers(board, king_of(board, side), side ^ 1, occupied) & ~victim == 0


cdef int generate_moves(
    const Board* board, int side, int stage, u64 castling, u64 passed, bint guard_king, Move* moves
) noexcept nogil:
    """The legal moves; or, unless `guard_king`, those that would be legal if the king didn't matter."""
    cdef Move* start = moves
    cdef u64 own = board.sides[side], enemy = board.sides[side ^ 1], occupied = own | enemy
    cdef u64 targets = (enemy if stage & NOISY else 0) | (~occupied if stage & QUIET else 0)
    cdef u64 diagonal = board.kinds[BISHOP] | board.kinds[QUEEN], straight = board.kinds[ROOK] | board.kinds[QUEEN]
    cdef u64 allowed = EVERYWHERE, pinned = 0, checkers = 0, movers, squares, shield
    cdef int origin, target, king = 0

    if own & board.kinds[KING]:
        king = king_of(board, side)
        squares = TABLES.king[king] & targets
        while squares:
            target = pop_lsb(&squares)
            if not guard_king or not attackers(board, target, side ^ 1, occupied ^ bit(king)):
                moves[0] = king | target << 6
                moves += 1
    if guard_king:
        checkers = enemy & (TABLES.knight[king] & board.kinds[KNIGHT] | TABLES.pawn[side][king] & board.kinds[PAWN])
        movers = enemy & (bishop_attacks(king, enemy) & diagonal | rook_attacks(king, enemy) & straight)
        while movers:
            origin = pop_lsb(&movers)
            shield = TABLES.between[king][origin] & own
            if shield == 0:
                checkers |= bit(origin)
            elif shield & (shield - 1) == 0:
                pinned |= shield
        if checkers & (checkers - 1):
            allowed = 0
        elif checkers:
            allowed = checkers | TABLES.between[king][lsb(checkers)]
    if stage & QUIET and not checkers:
        moves = add_castling(moves, board, side, castling & own)

    targets &= allowed
    movers = pieces_of(board, side, KNIGHT) & ~pinned
    while movers:
        origin = pop_lsb(&movers)
        moves = add_moves(moves, origin, TABLES.knight[origin] & targets)
    movers = own & diagonal
    while movers:
        origin = pop_lsb(&movers)
        squares = bishop_attacks(origin, occupied) & targets
        moves = add_moves(moves, origin, squares & TABLES.line[king][origin] if pinned & bit(origin) else squares)
    movers = own & straight
    while movers:
        origin = pop_lsb(&movers)
        squares = rook_attacks(origin, occupied) & targets
        moves = add_moves(moves, origin, squares & TABLES.line[king][origin] if pinned & bit(origin) else squares)

    movers = pieces_of(board, side, PAWN)
    moves = add_pawn_moves(moves, board, side, stage, movers & ~pinned, allowed)
    squares = movers & pinned
    while squares:
        origin = pop_lsb(&squares)
        moves = add_pawn_moves(moves, board, side, stage, bit(origin), allowed & TABLES.line[king][origin])
    passed &= ~occupied if stage & NOISY else 0
    while passed:
        target = pop_lsb(&passed)
        squares = TABLES.pawn[side ^ 1][target] & movers
        while squares:
            origin = pop_lsb(&squares)
            if not guard_king or en_passant_is_safe(board, side, origin, target):
                moves[0] = origin | target << 6 | EN_PASSANT
                moves += 1
    return <int>(moves - start)
