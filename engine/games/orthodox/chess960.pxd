# Castling where a king or a rook doesn't start on its usual square. The move's target is then the rook's square.
# With all of them on their usual squares, Chess960 uses the usual generator and the usual moves.

from heterodox.engine.basics cimport Move, bit, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport FILE_A, FILE_H, KING, TABLES
from heterodox.engine.chessboard.position cimport (
    CASTLING, OCCUPIED, Board, Position, attackers, king_of, origin_of, pieces_of, put, take, target_of
)

cdef enum:
    FILE_BITS = 7
    C_FILE = 2
    D_FILE = 3
    E_FILE = 4
    F_FILE = 5
    G_FILE = 6


cdef inline bint has_unusual_rights(const Position* position, int side) noexcept nogil:
    cdef u64 rooks = position.castling & position.board.sides[side]
    if not rooks:
        return False
    return rooks & ~(FILE_A | FILE_H) != 0 or pieces_of(&position.board, side, KING) & FILE_A << E_FILE == 0


cdef inline bint is_unusual_castling(const Board* board, Move move) noexcept nogil:
    return move & CASTLING != 0 and board.pieces[target_of(move)] != 0


cdef inline int king_arrival(int king, int rook) noexcept nogil:
    return king & ~FILE_BITS | (G_FILE if rook > king else C_FILE)


cdef inline int rook_arrival(int king, int rook) noexcept nogil:
    return king & ~FILE_BITS | (F_FILE if rook > king else D_FILE)


cdef inline bint may_castle(const Board* board, int side, int king, int rook) noexcept nogil:
    cdef int king_end = king_arrival(king, rook), rook_end = rook_arrival(king, rook)
    cdef u64 others = board.kinds[OCCUPIED] ^ bit(king) ^ bit(rook)
    cdef u64 way = TABLES.between[king][king_end] | bit(king)
    if (way | bit(king_end) | TABLES.between[rook][rook_end] | bit(rook_end)) & others:
        return False
    while way:
        if attackers(board, pop_lsb(&way), side ^ 1, others | bit(rook)):
            return False
    # Where it stood, the rook may have been shielding the king's last square.
    return not attackers(board, king_end, side ^ 1, others | bit(rook_end))


cdef inline int generate_unusual_castling(const Position* position, int side, Move* moves) noexcept nogil:
    cdef u64 rooks = position.castling & position.board.sides[side]
    cdef int rook, king = king_of(&position.board, side), count = 0
    while rooks:
        rook = pop_lsb(&rooks)
        if may_castle(&position.board, side, king, rook):
            moves[count] = king | rook << 6 | CASTLING
            count += 1
    return count


cdef inline void castle_unusually(Position* position, int side, Move move) noexcept nogil:
    cdef Board* board = &position.board
    cdef int king = origin_of(move), rook = target_of(move)
    cdef int king_end = king_arrival(king, rook), rook_end = rook_arrival(king, rook)
    position.castling &= ~board.sides[side]
    cdef int king_piece = take(board, king)
    cdef int rook_piece = take(board, rook)
    put(board, king_piece, king_end)
    put(board, rook_piece, rook_end)
    position.key ^= TABLES.keys[king_piece][king] ^ TABLES.keys[king_piece][king_end]
    position.key ^= TABLES.keys[rook_piece][rook] ^ TABLES.keys[rook_piece][rook_end]
