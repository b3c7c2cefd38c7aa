from heterodox.engine.basics cimport Move, bit, lsb, mix, popcount, u64, u8
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, DARK_SQUARES, KING, KNIGHT, PAWN, QUEEN, RANK_1, ROOK, TABLES, bishop_attacks, rook_attacks
)

# A piece is 8 * side + kind. A move is, from the low end: origin (6 bits), target (6), level (4), promotion (3), flags.
cdef enum:
    OCCUPIED = 0
    OTHER_BOARD = 0xF000  # the level
    EN_PASSANT = 0x80000
    CASTLING = 0x100000
    BITBOARDS = 9  # with which a board begins

cdef struct Board:
    u64 kinds[7]  # OCCUPIED, then each kind of piece
    u64 sides[2]
    u8 pieces[64]

cdef struct Position:
    Board board
    u64 key  # of the pieces alone
    u64 castling  # the rooks that may castle
    u64 passed  # the squares passed by double steps

cdef int read_square(str name)
cdef str square_name(int square)
cdef int read_piece(str symbol)
cdef u64 read_board(Board* board, str text, int first_square, int row_step) except? 0
cdef int read_position(Position* position, str pieces, str side, str castling) except -1
cdef str promotion_letter(int kind)
cdef str move_text(Move move)


cdef inline int origin_of(Move move) noexcept nogil:
    return move & 63


cdef inline int target_of(Move move) noexcept nogil:
    return move >> 6 & 63


cdef inline int promotion_of(Move move) noexcept nogil:
    return move >> 16 & 7


cdef inline int victim_square(Move move) noexcept nogil:
    return target_of(move) ^ 8 if move & EN_PASSANT else target_of(move)


cdef inline u64 pieces_of(const Board* board, int side, int kind) noexcept nogil:
    return board.sides[side] & board.kinds[kind]


cdef inline int king_of(const Board* board, int side) noexcept nogil:
    return lsb(pieces_of(board, side, KING))


cdef inline bint has_officer(const Board* board, int side) noexcept nogil:
    """With only a king and pawns, zugzwang is common."""
    return board.sides[side] & ~(board.kinds[PAWN] | board.kinds[KING]) != 0


cdef inline void toggle(Board* board, int piece, int square) noexcept nogil:
    board.kinds[OCCUPIED] ^= bit(square)
    board.kinds[piece & 7] ^= bit(square)
    board.sides[piece >> 3] ^= bit(square)


cdef inline void put(Board* board, int piece, int square) noexcept nogil:
    toggle(board, piece, square)
    board.pieces[square] = piece


cdef inline int take(Board* board, int square) noexcept nogil:
    cdef int piece = board.pieces[square]
    toggle(board, piece, square)
    board.pieces[square] = 0
    return piece


cdef inline u64 attackers(const Board* board, int square, int side, u64 occupied) noexcept nogil:
    return board.sides[side] & (
        TABLES.pawn[side ^ 1][square] & board.kinds[PAWN]
        | TABLES.knight[square] & board.kinds[KNIGHT]
        | TABLES.king[square] & board.kinds[KING]
        | bishop_attacks(square, occupied) & (board.kinds[BISHOP] | board.kinds[QUEEN])
        | rook_attacks(square, occupied) & (board.kinds[ROOK] | board.kinds[QUEEN])
    )


cdef inline bint in_check(const Board* board, int side) noexcept nogil:
    return attackers(board, king_of(board, side), side ^ 1, board.kinds[OCCUPIED]) != 0


cdef inline u64 rook_squares(Move castling) noexcept nogil:
    """Where the rook starts and ends."""
    cdef int origin = origin_of(castling)
    return bit(origin + 1) | bit(origin + 3) if target_of(castling) > origin else bit(origin - 1) | bit(origin - 4)


cdef inline u64 passed_by(const Board* board, Move move) noexcept nogil:
    """The square that a move about to be made passes, if it is a double step."""
    cdef int origin = origin_of(move), target = target_of(move)
    return bit(target ^ 8) if origin ^ target == 16 and board.pieces[origin] & 7 == PAWN else 0


cdef inline bint move_piece(Position* position, Move move) noexcept nogil:
    """Move the pieces and update the castling rights. Returns whether it was a capture or a pawn's move."""
    cdef Board* board = &position.board
    cdef int origin = origin_of(move), target = target_of(move), square = victim_square(move)
    cdef int rook, piece = take(board, origin)
    cdef bint irreversible = piece & 7 == PAWN
    position.key ^= TABLES.keys[piece][origin]
    if board.pieces[square]:
        position.key ^= TABLES.keys[take(board, square)][square]
        irreversible = True
    if position.castling:
        position.castling &= ~(bit(origin) | bit(target))
        if piece & 7 == KING:
            position.castling &= ~(RANK_1 << 56 * (piece >> 3))
        if move & CASTLING:
            square = origin + 3 if target > origin else origin - 4
            rook = take(board, square)
            put(board, rook, (origin + target) // 2)
            position.key ^= TABLES.keys[rook][square] ^ TABLES.keys[rook][(origin + target) // 2]
    if promotion_of(move):
        piece = piece & 8 | promotion_of(move)
    put(board, piece, target)
    position.key ^= TABLES.keys[piece][target]
    return irreversible


cdef inline u64 full_key(const Position* position, int side, u64 passed) noexcept nogil:
    # Castling rights and passed squares lie on different ranks, and the side takes a bit that neither uses.
    return position.key ^ mix(position.castling | passed | bit(32 + side))


cdef inline bint lacks_material(const Board* board) noexcept nogil:
    """Insufficient material as python-chess has it: one knight, or only bishops on squares of one colour."""
    cdef u64 bishops = board.kinds[BISHOP]
    if board.kinds[PAWN] | board.kinds[ROOK] | board.kinds[QUEEN]:
        return False
    if board.kinds[KNIGHT]:
        return popcount(board.kinds[OCCUPIED]) == 3
    return bishops & DARK_SQUARES == 0 or bishops & ~DARK_SQUARES == 0
