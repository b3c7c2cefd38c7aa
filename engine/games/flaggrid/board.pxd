from heterodox.engine.basics cimport Move, mix, pop_lsb, u64, u8
from heterodox.engine.wide cimport Bits128, either, only_one, without, words_of

cdef enum:
    SQUARES = 81  # numbered from a1 along the ranks to i9
    NOBODY = -1
    APPROACH_STEPS = 3

ctypedef Bits128 Squares

cdef struct Geometry:
    Squares only[SQUARES]
    Squares rings[SQUARES][10]  # the squares at each distance, in the eight directions
    Squares lines[SQUARES]
    Squares shadows[SQUARES][SQUARES]  # what a stone on the second square hides from one on the first
    Squares bases[2]
    Squares approaches[2]  # the squares near a side's bases and in line with one
    u8 distances[SQUARES][SQUARES]

cdef Geometry GEOMETRY

cdef struct Grid:
    Squares stones[2]
    u64 key  # of the stones alone
    u8 in_row[9]
    u8 in_column[9]
    int flag
    int carrier  # the side that has the flag, or NOBODY


cdef inline Squares rings_of(const Grid* grid, int square) noexcept nogil:
    """Where the stone on a square could land if no stone were in the way."""
    cdef const Squares* rings = GEOMETRY.rings[square]
    return either(rings[grid.in_row[square // 9]], rings[grid.in_column[square % 9]])


cdef inline Squares unblocked(const Grid* grid, int side, int square, Squares targets) noexcept nogil:
    """The targets that no enemy stone hides from a square."""
    cdef int word
    cdef u64 enemies
    for word in range(words_of(targets)):
        enemies = grid.stones[side ^ 1].words[word] & GEOMETRY.lines[square].words[word]
        while enemies:
            targets = without(targets, GEOMETRY.shadows[square][64 * word + pop_lsb(&enemies)])
    return targets


cdef inline Squares reach_of(const Grid* grid, int side, int square) noexcept nogil:
    """Where the stone on a square could land if its own side's stones were not in the way."""
    return unblocked(grid, side, square, rings_of(grid, square))


cdef inline void toggle(Grid* grid, int side, int square, int change) noexcept nogil:
    grid.stones[side] = only_one(grid.stones[side], GEOMETRY.only[square])
    grid.in_row[square // 9] += change
    grid.in_column[square % 9] += change
    grid.key ^= mix(2 * square + side)


cdef inline int origin_of(Move move) noexcept nogil:
    return move & 127


cdef inline int target_of(Move move) noexcept nogil:
    return move >> 7
