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
    const u64 FILE_B "0x0202020202020202ULL"
    const u64 C2_TO_H7 "0x0080402010080400ULL"

cdef enum:
    INNER_SHIFT = 58  # leaves the top six bits

# The lines through a square.
cdef struct Lines:
    u64 rising
    u64 falling
    u64 rank
    u64 file

cdef struct Tables:
    Lines lines[64]
    # What a slider attacks, by its place on a line and the six inner squares of that line that are occupied.
    u64 along_ranks[8][64]  # by file; the same on every rank
    u64 along_files[8][64]  # by rank; the same on every file
    u64 pawn[2][64]
    u64 knight[64]
    u64 king[64]
    u64 between[64][64]
    u64 line[64][64]  # the whole line through two squares
    u64 keys[16][64]  # by piece and square

cdef Tables TABLES


# Sliders use kindergarten bitboards: a multiplication gathers a line's inner squares in the top bits. Magic bitboards
# take fewer steps, but a search keeps pushing their tables out of the cache.

cdef inline int inner_files(u64 squares) noexcept nogil:
    """For a line that has at most one square on each file."""
    return squares * FILE_B >> INNER_SHIFT


cdef inline int inner_ranks(u64 squares) noexcept nogil:
    """For squares of the a-file."""
    return squares * C2_TO_H7 >> INNER_SHIFT


cdef inline u64 attacks_across(int square, u64 line, u64 occupied) noexcept nogil:
    return TABLES.along_ranks[square & 7][inner_files(occupied & line)] & line


cdef inline u64 bishop_attacks(int square, u64 occupied) noexcept nogil:
    cdef const Lines* lines = TABLES.lines + square
    return attacks_across(square, lines.rising, occupied) | attacks_across(square, lines.falling, occupied)


cdef inline u64 rook_attacks(int square, u64 occupied) noexcept nogil:
    cdef const Lines* lines = TABLES.lines + square
    cdef u64 along_file = TABLES.along_files[square >> 3][inner_ranks(occupied >> (square & 7) & FILE_A)]
    return along_file & lines.file | attacks_across(square, lines.rank, occupied)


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
