from heterodox.engine.basics cimport u64

cdef enum:
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6

cdef extern from *:
    const u64 FILE_A "0x0101010101010101ULL"
    const u64 FILE_H "0x8080808080808080ULL"
    const u64 RANK_1 "0xFFULL"
    const u64 BACK_RANKS "0xFF000000000000FFULL"
    const u64 DARK_SQUARES "0xAA55AA55AA55AA55ULL"
    const u64 EVERYWHERE "0xFFFFFFFFFFFFFFFFULL"

cdef struct Magic:
    u64 mask
    u64 multiplier
    u64* attacks
    int shift

cdef struct Tables:
    Magic bishop[64]
    Magic rook[64]
    u64 pawn[2][64]
    u64 knight[64]
    u64 king[64]
    u64 between[64][64]
    u64 line[64][64]  # the whole line through two squares
    u64 keys[16][64]  # by piece and square

cdef Tables TABLES


cdef inline u64 look_up(const Magic* magic, u64 occupied) noexcept nogil:
    return magic.attacks[(occupied & magic.mask) * magic.multiplier >> magic.shift]


cdef inline u64 bishop_attacks(int square, u64 occupied) noexcept nogil:
    return look_up(&TABLES.bishop[square], occupied)


cdef inline u64 rook_attacks(int square, u64 occupied) noexcept nogil:
    return look_up(&TABLES.rook[square], occupied)


cdef inline u64 piece_attacks(int kind, int square, u64 occupied) noexcept nogil:
    """For any piece but a pawn."""
    if kind == KNIGHT:
        return TABLES.knight[square]
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    if kind == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    return TABLES.king[square]


cdef inline u64 forward(u64 squares, int side) noexcept nogil:
    return squares >> 8 if side else squares << 8


cdef inline u64 sideways(u64 squares) noexcept nogil:
    return (squares & ~FILE_A) >> 1 | (squares & ~FILE_H) << 1


cdef inline u64 pawn_attacks(u64 pawns, int side) noexcept nogil:
    return sideways(forward(pawns, side))


cdef inline u64 fill_forward(u64 squares, int side) noexcept nogil:
    """The squares, and all those ahead of them."""
    if side:
        squares |= squares >> 8
        squares |= squares >> 16
        return squares | squares >> 32
    squares |= squares << 8
    squares |= squares << 16
    return squares | squares << 32


cdef inline int distance(int first, int second) noexcept nogil:
    cdef int files = (first & 7) - (second & 7), ranks = (first >> 3) - (second >> 3)
    return max(files, -files, ranks, -ranks)
