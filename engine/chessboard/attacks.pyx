"""The attack tables of the 8x8 board. Square 0 is a1, and square 63 is h8."""

from heterodox.engine.basics cimport bit, mix, popcount, u64

from heterodox.engine.chessboard.magics import BISHOP_MAGICS, ROOK_MAGICS

cdef u64 SLIDER_ATTACKS[5248 + 102400]


cdef u64 leap(int square, int files, int ranks) noexcept nogil:
    files += square & 7
    ranks += square >> 3
    return bit(8 * ranks + files) if 0 <= files < 8 and 0 <= ranks < 8 else 0


cdef u64 walk(int square, bint diagonal, u64 occupied) noexcept nogil:
    cdef u64 reached = 0, target
    cdef int _turn, steps, files = 1, ranks = diagonal
    for _turn in range(4):
        for steps in range(1, 8):
            target = leap(square, files * steps, ranks * steps)
            reached |= target
            if target == 0 or target & occupied:
                break
        files, ranks = -ranks, files
    return reached


cdef u64* fill_slider(Magic* magic, int square, bint diagonal, u64 multiplier, u64* table) noexcept nogil:
    """Fill one square's attacks from `table` on, and return where they end."""
    cdef u64 edges = BACK_RANKS & ~(RANK_1 << (square & 56)) | (FILE_A | FILE_H) & ~(FILE_A << (square & 7))
    cdef u64 blockers = 0
    magic.mask = walk(square, diagonal, 0) & ~edges
    magic.multiplier = multiplier
    magic.shift = 64 - popcount(magic.mask)
    magic.attacks = table
    while True:
        table[blockers * multiplier >> magic.shift] = walk(square, diagonal, blockers)
        blockers = (blockers - magic.mask) & magic.mask
        if blockers == 0:
            return table + bit(popcount(magic.mask))


cdef fill_tables():
    cdef u64* free_slot = SLIDER_ATTACKS
    cdef int square, other, piece, files, ranks, diagonal
    for square in range(64):
        free_slot = fill_slider(&TABLES.bishop[square], square, True, BISHOP_MAGICS[square], free_slot)
        free_slot = fill_slider(&TABLES.rook[square], square, False, ROOK_MAGICS[square], free_slot)
        TABLES.pawn[0][square] = pawn_attacks(bit(square), 0)
        TABLES.pawn[1][square] = pawn_attacks(bit(square), 1)
        for files in range(-2, 3):
            for ranks in range(-2, 3):
                if files * files + ranks * ranks == 5:
                    TABLES.knight[square] |= leap(square, files, ranks)
                elif 0 < files * files + ranks * ranks <= 2:
                    TABLES.king[square] |= leap(square, files, ranks)
        for piece in range(16):
            TABLES.keys[piece][square] = mix(64 * piece + square)
        for other in range(64):
            for diagonal in range(2):
                if walk(square, diagonal, 0) & bit(other):
                    TABLES.line[square][other] = walk(square, diagonal, 0) & walk(other, diagonal, 0)
                    TABLES.line[square][other] |= bit(square) | bit(other)
                    TABLES.between[square][other] = (
                        walk(square, diagonal, bit(other)) & walk(other, diagonal, bit(square))
                    )


fill_tables()
