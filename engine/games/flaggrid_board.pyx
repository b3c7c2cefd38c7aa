"""The 9x9 board of Flag Grid, as pairs of 64-bit words."""

from heterodox.engine.basics cimport BLACK, WHITE, bit, magnitude


cdef void fill_ray(int origin, int dx, int dy) noexcept:
    cdef Squares beyond = Squares(0, 0)
    cdef int steps, x, y, square
    for steps in range(8, 0, -1):
        x, y = origin % 9 + dx * steps, origin // 9 + dy * steps
        if 0 <= x < 9 and 0 <= y < 9:
            square = 9 * y + x
            GEOMETRY.rings[origin][steps] = either(GEOMETRY.rings[origin][steps], GEOMETRY.only[square])
            GEOMETRY.shadows[origin][square] = beyond
            beyond = either(beyond, GEOMETRY.only[square])
    GEOMETRY.lines[origin] = either(GEOMETRY.lines[origin], beyond)


cdef void fill_geometry() noexcept:
    cdef int square, other, direction
    for square in range(SQUARES):
        GEOMETRY.only[square] = Squares(bit(square), 0) if square < 64 else Squares(0, bit(square - 64))
    for square in range(SQUARES):
        for direction in range(9):
            if direction != 4:
                fill_ray(square, direction % 3 - 1, direction // 3 - 1)
        for other in range(SQUARES):
            GEOMETRY.distances[square][other] = max(
                magnitude(square % 9 - other % 9), magnitude(square // 9 - other // 9)
            )
    GEOMETRY.bases[WHITE] = either(GEOMETRY.only[8], GEOMETRY.only[72])
    GEOMETRY.bases[BLACK] = either(GEOMETRY.only[0], GEOMETRY.only[80])


fill_geometry()
