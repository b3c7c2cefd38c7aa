from heterodox.engine.basics cimport bit, lsb, popcount, u8, u64

cdef enum:
    SQUARES = 81  # numbered from a1 along the ranks to i9
    NOBODY = -1

cdef struct Squares:
    u64 low
    u64 high

cdef struct Geometry:
    Squares only[SQUARES]
    Squares rings[SQUARES][10]  # the squares at each distance, in the eight directions
    Squares lines[SQUARES]
    Squares shadows[SQUARES][SQUARES]  # what a stone on the second square hides from one on the first
    Squares bases[2]
    u8 distances[SQUARES][SQUARES]

cdef Geometry GEOMETRY

cdef struct Grid:
    Squares stones[2]
    u64 key  # of the stones alone
    u8 in_row[9]
    u8 in_column[9]
    int flag
    int carrier  # the side that has the flag, or NOBODY


cdef inline Squares both(Squares first, Squares second) noexcept nogil:
    return Squares(first.low & second.low, first.high & second.high)


cdef inline Squares either(Squares first, Squares second) noexcept nogil:
    return Squares(first.low | second.low, first.high | second.high)


cdef inline Squares without(Squares first, Squares second) noexcept nogil:
    return Squares(first.low & ~second.low, first.high & ~second.high)


cdef inline bint any_of(Squares squares) noexcept nogil:
    return squares.low | squares.high != 0


cdef inline bint has(Squares squares, int square) noexcept nogil:
    return (squares.low if square < 64 else squares.high) & bit(square & 63) != 0


cdef inline int size_of(Squares squares) noexcept nogil:
    return popcount(squares.low) + popcount(squares.high)


cdef inline int pop_square(Squares* squares) noexcept nogil:
    cdef int square
    if squares.low:
        square = lsb(squares.low)
        squares.low &= squares.low - 1
    else:
        square = 64 + lsb(squares.high)
        squares.high &= squares.high - 1
    return square


cdef inline Squares reach_of(const Grid* grid, int side, int square) noexcept nogil:
    """Where the stone on a square could land if its own side's stones were not in the way."""
    cdef const Squares* rings = GEOMETRY.rings[square]
    cdef Squares reach = either(rings[grid.in_row[square // 9]], rings[grid.in_column[square % 9]])
    cdef Squares enemies = both(grid.stones[side ^ 1], GEOMETRY.lines[square])
    while any_of(enemies):
        reach = without(reach, GEOMETRY.shadows[square][pop_square(&enemies)])
    return reach
