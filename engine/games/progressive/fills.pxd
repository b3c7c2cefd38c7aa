# The squares that a whole set of pieces attacks, all at once.

from heterodox.engine.basics cimport u64
from heterodox.engine.chessboard.attacks cimport EVERYWHERE, FILE_A, FILE_H, sideways


cdef inline u64 slide_up(u64 pieces, u64 empty, int step, u64 landing) noexcept nogil:
    """By Kogge and Stone's doubling. `landing` leaves out the file that a step would wrap round to."""
    empty &= landing
    pieces |= empty & pieces << step
    empty &= empty << step
    pieces |= empty & pieces << 2 * step
    empty &= empty << 2 * step
    pieces |= empty & pieces << 4 * step
    return pieces << step & landing


cdef inline u64 slide_down(u64 pieces, u64 empty, int step, u64 landing) noexcept nogil:
    empty &= landing
    pieces |= empty & pieces >> step
    empty &= empty >> step
    pieces |= empty & pieces >> 2 * step
    empty &= empty >> 2 * step
    pieces |= empty & pieces >> 4 * step
    return pieces >> step & landing


cdef inline u64 straight_fill(u64 pieces, u64 empty) noexcept nogil:
    if not pieces:
        return 0
    cdef u64 files = slide_up(pieces, empty, 8, EVERYWHERE) | slide_down(pieces, empty, 8, EVERYWHERE)
    return files | slide_up(pieces, empty, 1, ~FILE_A) | slide_down(pieces, empty, 1, ~FILE_H)


cdef inline u64 diagonal_fill(u64 pieces, u64 empty) noexcept nogil:
    if not pieces:
        return 0
    cdef u64 east = slide_up(pieces, empty, 9, ~FILE_A) | slide_down(pieces, empty, 7, ~FILE_A)
    return east | slide_up(pieces, empty, 7, ~FILE_H) | slide_down(pieces, empty, 9, ~FILE_H)


cdef inline u64 knight_fill(u64 knights) noexcept nogil:
    cdef u64 one = sideways(knights)
    cdef u64 two = (knights & ~(FILE_A | FILE_A << 1)) >> 2 | (knights & ~(FILE_H | FILE_H >> 1)) << 2
    return one << 16 | one >> 16 | two << 8 | two >> 8


cdef inline u64 king_fill(u64 kings) noexcept nogil:
    """With the kings' own squares."""
    kings |= sideways(kings)
    return kings | kings << 8 | kings >> 8
