"""The walls of Rambo Walls as bitboards, and routes through them by flood fill."""

from heterodox.engine.basics cimport BLACK, WHITE


cdef inline Points spread(Points cells, Points open_north, Points open_west) noexcept nogil:
    """The cells, and those one step from them. The two masks are the cells that are open on those sides."""
    cdef Points vertical = either(back(both(cells, open_north), DOWN), both(onward(cells, DOWN), open_north))
    cdef Points horizontal = either(back(both(cells, open_west), ACROSS), both(onward(cells, ACROSS), open_west))
    return either(cells, either(vertical, horizontal))


cdef inline Points open_units(const Walls* walls, int direction) noexcept nogil:
    return without(SHAPES.inner_units[direction], walls.units[direction])


cdef inline Points only(int cell) noexcept nogil:
    cdef Points points = no_points()
    add(&points, cell)
    return points


cdef int route_length(const Walls* walls, int side, int cell) noexcept nogil:
    """The steps of the shortest route over the goal edge, or 0 if there is none."""
    cdef Points north = open_units(walls, ACROSS), west = open_units(walls, DOWN), goal = SHAPES.goal_rows[side]
    cdef Points before, reached = only(cell)
    cdef int steps = 1
    while not any_of(both(reached, goal)):
        before, reached = reached, spread(reached, north, west)
        if not any_of(without(reached, before)):
            return 0
        steps += 1
    return steps


cdef int route_length_over_one_wall(const Walls* walls, int side, int cell) noexcept nogil:
    """The same for a pawn that has a route, and may also cross one wall."""
    cdef Points north = open_units(walls, ACROSS), west = open_units(walls, DOWN), goal = SHAPES.goal_rows[side]
    cdef Points plain = only(cell), crossed = plain
    cdef int steps = 1
    while not any_of(both(crossed, goal)):
        crossed = either(
            spread(crossed, north, west), spread(plain, SHAPES.inner_units[ACROSS], SHAPES.inner_units[DOWN])
        )
        plain = spread(plain, north, west)
        steps += 1
    return steps


cdef int trace_route(const Walls* walls, int side, int cell, int* cells) noexcept nogil:
    """Write the cells of one shortest route, from `cell` to the goal row, and return their number."""
    cdef Points north = open_units(walls, ACROSS), west = open_units(walls, DOWN)
    cdef Points within[CELLS]
    cdef int index, turn, target, last = 0
    within[0] = SHAPES.goal_rows[side]
    while not has(&within[last], cell):
        within[last + 1] = spread(within[last], north, west)
        last += 1
    cells[0] = cell
    for index in range(1, last + 1):
        for turn in range(4):
            target = neighbour(walls, side, cells[index - 1], (2 * side + turn) & 3)
            if target != NOWHERE and has(&within[last - index], target):
                cells[index] = target
                break
    return last + 1


cdef bint touches_wall(const Walls* walls, int point) noexcept nogil:
    """Whether a wall or the edge reaches a point. New walls that touch at fewer than two points enclose nothing."""
    return (
        not has(&SHAPES.inner_points, point)
        or has(&walls.units[ACROSS], point) or has(&walls.units[ACROSS], point - 1)
        or has(&walls.units[DOWN], point) or has(&walls.units[DOWN], point - ROW)
    )


cdef void fill_shapes() noexcept:
    cdef int x, y
    for y in range(SIZE):
        for x in range(SIZE):
            add(&SHAPES.cells, ROW * y + x)
        add(&SHAPES.goal_rows[WHITE], y)
        add(&SHAPES.goal_rows[BLACK], ROW * (SIZE - 1) + y)
    SHAPES.inner_units[ACROSS] = both(SHAPES.cells, onward(SHAPES.cells, DOWN))
    SHAPES.inner_units[DOWN] = both(SHAPES.cells, onward(SHAPES.cells, ACROSS))
    SHAPES.inner_points = both(SHAPES.inner_units[ACROSS], SHAPES.inner_units[DOWN])


fill_shapes()
