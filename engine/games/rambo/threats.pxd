# The actions that can answer a threat to win. It holds for any size and any powers, since a turn has only one action.

from libc.string cimport memset

from heterodox.engine.games.rambo.board cimport OFF, side_point
from heterodox.engine.games.rambo.moves cimport MAX_STEPS, Focus, Path, Race, find_win, list_steps
from heterodox.engine.wide cimport add


cdef inline void focus_on_cell(Focus* focus, int cell) noexcept nogil:
    cdef int heading
    add(&focus.obstacles, cell)
    for heading in range(4):
        add(&focus.walls[heading & 1], side_point(cell, heading))


cdef inline bint focus_on_threat(Focus* focus, const Race* race, int side) noexcept nogil:
    """If the opponent could win now: the actions on the cells of that way to win, and on their sides.

    Whether its steps are legal depends on nothing else but where the mover stands, and rides are never left out.
    """
    cdef Path movement, jeep
    cdef Path steps[MAX_STEPS + 1]
    cdef int direction, index, step, cell = race.pawns[side ^ 1]
    if not find_win(race, side ^ 1, &movement, &jeep):
        return False
    memset(focus, 0, sizeof(Focus))
    focus_on_cell(focus, cell)
    focus_on_cell(focus, race.pawns[side])
    for step in range(2):
        for index in range(list_steps(race, side ^ 1, cell, steps)):
            if steps[index].steps[0] == movement.steps[step] and steps[index].end != OFF:
                cell = steps[index].end
                focus_on_cell(focus, cell)
    for direction in range(2):
        focus.large_walls[direction] = focus.grenades[direction] = focus.walls[direction]
    return True
