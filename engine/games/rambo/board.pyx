"""The walls of Rambo Walls as bitboards, and routes through them by flood fill."""

from heterodox.engine.basics cimport BLACK, WHITE, bit, popcount, u64
from heterodox.engine.wide cimport add, both, has, without

# The flood fill is most of this game's search. Its words are written out, so that they stay in registers.
cdef struct Flood:
    u64 a, b, c, d

# A goal row, as the two words of its half of the board.
cdef struct Goal:
    u64 first, second


cdef inline Flood flood_of(Points points) noexcept nogil:
    return Flood(points.words[0], points.words[1], points.words[2], points.words[3])


cdef inline u64 spread_word(u64 above, u64 cells, u64 below, u64 north, u64 north_below, u64 west) noexcept nogil:
    return (
        cells | (cells & west) >> 1 | cells << 1 & west
        | (cells & north) >> 16 | (below & north_below) << 48 | (cells << 16 | above >> 48) & north
    )


cdef inline Flood spread(Flood cells, Flood north, Flood west) noexcept nogil:
    """The cells, and those one step from them. The two masks are the cells that are open on those sides."""
    return Flood(
        spread_word(0, cells.a, cells.b, north.a, north.b, west.a),
        spread_word(cells.a, cells.b, cells.c, north.b, north.c, west.b),
        spread_word(cells.b, cells.c, cells.d, north.c, north.d, west.c),
        spread_word(cells.c, cells.d, 0, 0, 0, west.d) | cells.c >> 48 & north.d,
    )


cdef inline Flood open_units(const Walls* walls, int direction) noexcept nogil:
    return flood_of(without(shapes_of(walls).inner_units[direction], walls.units[direction]))


cdef inline Flood only(int cell) noexcept nogil:
    cdef u64 mark = bit(cell & 63)
    return Flood(mark * (cell >> 6 == 0), mark * (cell >> 6 == 1), mark * (cell >> 6 == 2), mark * (cell >> 6 == 3))


cdef inline bint meet(Flood first, Flood second) noexcept nogil:
    return first.a & second.a | first.b & second.b | first.c & second.c | first.d & second.d != 0


cdef inline Goal goal_of(const Walls* walls, int side) noexcept nogil:
    cdef const u64* words = &shapes_of(walls).goal_rows[side].words[2 * side]
    return Goal(words[0], words[1])


cdef inline u64 exits(Flood cells, int side, Goal goal) noexcept nogil:
    """The cells in the goal row."""
    return cells.c & goal.first | cells.d & goal.second if side else cells.a & goal.first | cells.b & goal.second


cdef int route_length(const Walls* walls, int side, int cell) noexcept nogil:
    """The steps of the shortest route over the goal edge, or 0 if there is none."""
    cdef Flood north = open_units(walls, ACROSS), west = open_units(walls, DOWN), before, reached = only(cell)
    cdef Goal goal = goal_of(walls, side)
    cdef int steps = 1
    while not exits(reached, side, goal):
        before, reached = reached, spread(reached, north, west)
        if not meet(reached, Flood(~before.a, ~before.b, ~before.c, ~before.d)):
            return 0
        steps += 1
    return steps


cdef inline int count_cells(Flood cells) noexcept nogil:
    return popcount(cells.a) + popcount(cells.b) + popcount(cells.c) + popcount(cells.d)


cdef Survey survey(const Walls* walls, int side, int cell) noexcept nogil:
    """For a pawn that has a route."""
    cdef Flood north = open_units(walls, ACROSS), west = open_units(walls, DOWN), reached = only(cell)
    cdef Survey result = Survey(1, 0, 1, 0, 0)
    cdef Goal goal = goal_of(walls, side)
    cdef int before, _step
    while not exits(reached, side, goal):
        reached, before = spread(reached, north, west), result.cells
        result.cells = count_cells(reached)
        result.steps += 1
        result.forced_steps += result.cells == before + 1
    for _step in range(NEAR_STEPS):
        reached = spread(reached, north, west)
    result.near_exits = popcount(exits(reached, side, goal))
    before = 0
    while result.cells != before:
        reached, before = spread(spread(reached, north, west), north, west), result.cells
        result.cells = count_cells(reached)
    result.exits = popcount(exits(reached, side, goal))
    return result


cdef int route_length_over_one_wall(const Walls* walls, int side, int cell) noexcept nogil:
    """The same for a pawn that has a route, and may also cross one wall."""
    cdef Flood north = open_units(walls, ACROSS), west = open_units(walls, DOWN), plain = only(cell), crossed = plain
    cdef Flood any_north = flood_of(shapes_of(walls).inner_units[ACROSS])
    cdef Flood any_west = flood_of(shapes_of(walls).inner_units[DOWN]), over
    cdef Goal goal = goal_of(walls, side)
    cdef int steps = 1
    while not exits(crossed, side, goal):
        over, crossed = spread(plain, any_north, any_west), spread(crossed, north, west)
        crossed = Flood(crossed.a | over.a, crossed.b | over.b, crossed.c | over.c, crossed.d | over.d)
        plain = spread(plain, north, west)
        steps += 1
    return steps


cdef int trace_route(const Walls* walls, int side, int cell, int* cells) noexcept nogil:
    """Write the cells of one shortest route, from `cell` to the goal row, and return their number."""
    cdef Flood north = open_units(walls, ACROSS), west = open_units(walls, DOWN), start = only(cell)
    cdef Flood within[CELLS]
    cdef int index, turn, target, last = 0
    within[0] = flood_of(shapes_of(walls).goal_rows[side])
    while not meet(within[last], start):
        within[last + 1] = spread(within[last], north, west)
        last += 1
    cells[0] = cell
    for index in range(1, last + 1):
        for turn in range(4):
            target = neighbour(walls, side, cells[index - 1], (2 * side + turn) & 3)
            if target != NOWHERE and meet(within[last - index], only(target)):
                cells[index] = target
                break
    return last + 1


cdef bint touches_wall(const Walls* walls, int point) noexcept nogil:
    """Whether a wall or the edge reaches a point. New walls that touch at fewer than two points enclose nothing."""
    return (
        not has(&shapes_of(walls).inner_points, point)
        or has(&walls.units[ACROSS], point) or has(&walls.units[ACROSS], point - 1)
        or has(&walls.units[DOWN], point) or has(&walls.units[DOWN], point - ROW)
    )


cdef void fill_shapes(Shapes* shapes, int margin) noexcept:
    cdef int x, y
    for x in range(margin, SIZE - margin):
        for y in range(margin, SIZE - margin):
            add(&shapes.cells, ROW * y + x)
        add(&shapes.goal_rows[WHITE], ROW * margin + x)
        add(&shapes.goal_rows[BLACK], ROW * (SIZE - 1 - margin) + x)
    shapes.inner_units[ACROSS] = both(shapes.cells, onward(shapes.cells, DOWN))
    shapes.inner_units[DOWN] = both(shapes.cells, onward(shapes.cells, ACROSS))
    shapes.inner_points = both(shapes.inner_units[ACROSS], shapes.inner_units[DOWN])


cdef void fill_all_shapes() noexcept:
    cdef int margin
    for margin in range(MARGINS):
        fill_shapes(&SHAPES[margin], margin)


fill_all_shapes()
