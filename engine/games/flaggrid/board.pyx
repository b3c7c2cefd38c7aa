"""The 9x9 board of Flag Grid."""

from heterodox.engine.basics cimport BLACK, WHITE, magnitude
from heterodox.engine.wide cimport add, clear, either, has


cdef void fill_ray(int origin, int dx, int dy) noexcept:
    cdef Squares beyond
    cdef int steps, x, y, square
    clear(&beyond)
    for steps in range(8, 0, -1):
        x, y = origin % 9 + dx * steps, origin // 9 + dy * steps
        if 0 <= x < 9 and 0 <= y < 9:
            square = 9 * y + x
            GEOMETRY.rings[origin][steps] = either(GEOMETRY.rings[origin][steps], GEOMETRY.only[square])
            GEOMETRY.shadows[origin][square] = beyond
            beyond = either(beyond, GEOMETRY.only[square])
    GEOMETRY.lines[origin] = either(GEOMETRY.lines[origin], beyond)


cdef void fill_geometry() noexcept:
    cdef int square, other, direction, side, steps
    for square in range(SQUARES):
        add(&GEOMETRY.only[square], square)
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
    for side in range(2):
        for square in range(SQUARES):
            if has(&GEOMETRY.bases[side], square):
                for steps in range(1, APPROACH_STEPS + 1):
                    GEOMETRY.approaches[side] = either(GEOMETRY.approaches[side], GEOMETRY.rings[square][steps])


fill_geometry()
