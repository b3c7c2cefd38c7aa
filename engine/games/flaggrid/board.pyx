"""The board of Flag Grid, as tables."""

from heterodox.engine.wide cimport add, clear, either

from heterodox.engine.games.flaggrid.squares import LINES, base_numbers, square_numbers

AXIS_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))


cdef fill_ray(Geometry* geometry, tuple lines, int file, int rank, int axis, int sign):
    cdef Squares beyond
    cdef int steps, x, y, square, size = len(lines), origin = 9 * lines[rank] + lines[file]
    cdef int dx = sign * AXIS_STEPS[axis][0], dy = sign * AXIS_STEPS[axis][1]
    clear(&beyond)
    for steps in range(size - 1, 0, -1):
        x, y = file + dx * steps, rank + dy * steps
        if 0 <= x < size and 0 <= y < size:
            square = 9 * lines[y] + lines[x]
            add(&geometry.rings[origin][steps], square)
            geometry.shadows[origin][square] = beyond
            add(&beyond, square)
    geometry.lines[origin] = either(geometry.lines[origin], beyond)
    geometry.axes[origin][axis] = either(geometry.axes[origin][axis], either(beyond, geometry.only[origin]))


cdef fill_geometry(Geometry* geometry, object rules):
    """It must be all zeros before."""
    cdef int square, index, axis, side, steps, size = rules.size
    for index, square in enumerate(square_numbers(rules).values()):
        add(&geometry.only[square], square)
        for axis in range(AXES):
            fill_ray(geometry, LINES[size], index % size, index // size, axis, 1)
            fill_ray(geometry, LINES[size], index % size, index // size, axis, -1)
    for side, bases in enumerate(base_numbers(rules)):
        for square in bases:
            add(&geometry.bases[side], square)
            for steps in range(1, APPROACH_STEPS + 1):
                geometry.approaches[side] = either(geometry.approaches[side], geometry.rings[square][steps])
    geometry.counts_line, geometry.counts_flag = rules.count == "line", rules.flag_counts
    geometry.counts_as_usual = not (geometry.counts_line or geometry.counts_flag)
