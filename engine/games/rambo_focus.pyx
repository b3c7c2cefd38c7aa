"""Which of a Rambo turn's thousand or so actions are worth searching."""

from libc.string cimport memset

from heterodox.engine.games.rambo_board cimport (
    CELLS, OFF, SHAPES, add, is_walled, neighbour, side_point, trace_route
)
from heterodox.engine.games.rambo_moves cimport MAX_STEPS, Focus, Path, Race, find_win, list_steps

cdef enum:
    # How many cells of a route the search considers actions along.
    WALL_RANGE = 14
    POWER_RANGE = 4
    GUARD_RANGE = 3


cdef void focus_on_everything(Focus* focus) noexcept nogil:
    cdef int direction
    focus.obstacles = SHAPES.cells
    for direction in range(2):
        focus.walls[direction] = focus.large_walls[direction] = SHAPES.inner_units[direction]
        focus.grenades[direction] = focus.archways[direction] = SHAPES.inner_units[direction]


cdef void focus_on_routes(Focus* focus, const Race* race, int side) noexcept nogil:
    """Actions that cut the opponent's shortest route, or that guard or shorten the mover's."""
    cdef int cells[CELLS + 1]
    cdef int index, heading, point, length, target
    memset(focus, 0, sizeof(Focus))

    length = trace_route(&race.walls, side ^ 1, race.pawns[side ^ 1], cells)
    for index in range(min(length - 1, <int>WALL_RANGE)):
        for heading in range(4):
            if neighbour(&race.walls, side ^ 1, cells[index], heading) == cells[index + 1]:
                point = side_point(cells[index], heading)
                add(&focus.walls[heading & 1], point)
                if index < POWER_RANGE:
                    add(&focus.large_walls[heading & 1], point)
                    add(&focus.obstacles, cells[index + 1])

    length = trace_route(&race.walls, side, race.pawns[side], cells)
    cells[length] = OFF
    for index in range(min(length, <int>POWER_RANGE)):
        for heading in range(4):
            point, target = side_point(cells[index], heading), neighbour(&race.walls, side, cells[index], heading)
            if is_walled(&race.walls, cells[index], heading):
                add(&focus.grenades[heading & 1], point)
            elif target == cells[index + 1]:
                add(&focus.archways[heading & 1], point)
            elif index < GUARD_RANGE and (index == 0 or target != cells[index - 1]):
                add(&focus.walls[heading & 1], point)


cdef inline void focus_on_cell(Focus* focus, int cell) noexcept nogil:
    cdef int heading
    add(&focus.obstacles, cell)
    for heading in range(4):
        add(&focus.walls[heading & 1], side_point(cell, heading))


cdef bint focus_on_threat(Focus* focus, const Race* race, int side) noexcept nogil:
    """If the opponent could win now, the actions that touch that path. No other can stop it."""
    cdef Path movement, jeep
    cdef Path steps[MAX_STEPS + 1]
    cdef int direction, index, step, cell = race.pawns[side ^ 1]
    if not find_win(race, side ^ 1, &movement, &jeep):
        return False
    memset(focus, 0, sizeof(Focus))
    focus_on_cell(focus, cell)
    focus_on_cell(focus, race.pawns[side])  # the path may jump it, and turn at a wall behind it
    for step in range(2):
        for index in range(list_steps(race, side ^ 1, cell, steps)):
            if steps[index].steps[0] == movement.steps[step] and steps[index].end != OFF:
                cell = steps[index].end
                focus_on_cell(focus, cell)
    for direction in range(2):
        focus.large_walls[direction] = focus.grenades[direction] = focus.walls[direction]
    return True
