"""The movements and actions of Rambo Walls."""

from heterodox.engine.basics cimport BLACK, END_TURN, WHITE, Move, mix, u64
from heterodox.engine.games.rambo.board cimport (
    ACROSS, DOWN, NOWHERE, OFF, ROW, Points, Walls, back, empty_units, is_walled, neighbour, no_points, offset_of,
    onward, route_length, rows_to_goal, shapes_of, stride_of, touches_wall
)
from heterodox.engine.wide cimport add, both, either, has, pop_square, remove, without


cdef inline bint is_plain(const Race* race, int cell) noexcept nogil:
    return not has(&race.obstacles, cell)  # OFF is a point that never holds one


cdef int list_steps(const Race* race, int side, int cell, Path* paths) noexcept nogil:
    cdef int heading, turn, target, count = 0, other = race.pawns[side ^ 1]
    for heading in range(4):
        target = neighbour(&race.walls, side, cell, heading)
        if target == other:
            target = neighbour(&race.walls, side, other, heading)
            for turn in range(1 - heading % 2, 4 if target == NOWHERE else 0, 2):
                paths[count].end = neighbour(&race.walls, side, other, turn)
                paths[count].steps[0], paths[count].steps[1] = heading + 1 + 8 * (turn + 1), 0
                count += paths[count].end != NOWHERE
        if target != NOWHERE:
            paths[count].end, paths[count].steps[0], paths[count].steps[1] = target, heading + 1, 0
            count += 1
    return count


cdef int list_movements(const Race* race, int side, int cell, Path* paths) noexcept nogil:
    """Every spelling of every movement."""
    cdef Path firsts[MAX_STEPS + 1]
    cdef Path seconds[MAX_STEPS + 1]
    cdef int first, second, count = 0
    cdef bint has_two_steps = False
    for first in range(list_steps(race, side, cell, firsts)):
        if firsts[first].end == OFF or not is_plain(race, firsts[first].end):
            paths[count] = firsts[first]
            count += 1
        elif not race.one_step:
            for second in range(list_steps(race, side, firsts[first].end, seconds)):
                if is_plain(race, seconds[second].end):
                    paths[count] = firsts[first]
                    paths[count].end, paths[count].steps[1] = seconds[second].end, seconds[second].steps[0]
                    count += 1
                    has_two_steps = True
    return count if has_two_steps else list_steps(race, side, cell, paths)


cdef bint find_win(const Race* race, int side, Path* movement, Path* jeep) noexcept nogil:
    """Whether the side can win on its turn. `jeep` gets the jeep's step, or no steps if it isn't needed."""
    cdef Path paths[MAX_MOVEMENTS]
    cdef Path steps[MAX_STEPS + 1]
    cdef int index, step, count
    # Under all rules a turn has at most three steps, which cross at most six rows even if each is a jump.
    if rows_to_goal(&race.walls, side, race.pawns[side]) > 6:
        return False
    count = list_movements(race, side, race.pawns[side], paths)
    for index in range(count):
        if paths[index].end == OFF:
            movement[0], jeep.steps[0] = paths[index], 0
            return True
    for index in range(count if has_power(race, side, JEEP) else 0):
        if is_plain(race, paths[index].end):
            for step in range(list_steps(race, side, paths[index].end, steps)):
                if steps[step].end == OFF:
                    movement[0], jeep[0] = paths[index], steps[step]
                    return True
    return False


cdef int generate_movements(const Race* race, int side, Move* moves) noexcept nogil:
    """One part for each cell that a movement can end on."""
    cdef Path paths[MAX_MOVEMENTS]
    cdef Points ends = no_points()
    cdef int index, count = 0
    add(&ends, OFF)
    for index in range(list_movements(race, side, race.pawns[side], paths)):
        if not has(&ends, paths[index].end):
            add(&ends, paths[index].end)
            moves[count] = part(MOVEMENT, paths[index].end, 0)
            count += 1
    return count


cdef inline Move* add_parts(Move* moves, int kind, Points points, int detail) noexcept nogil:
    cdef int point = pop_square(&points)
    while point != NOWHERE:
        moves[0] = part(kind, point, detail)
        moves += 1
        point = pop_square(&points)
    return moves


cdef Points further_cells(const Race* race, int side, int power, int cell) noexcept nogil:
    """Where the jeep or the rope can take the pawn from a cell."""
    cdef Path steps[MAX_STEPS + 1]
    cdef Points cells = no_points()
    cdef int index
    if power == ROPE:
        for index in range(4):
            if is_walled(&race.walls, cell, index):
                add(&cells, cell + offset_of(index))
    elif is_plain(race, cell):
        for index in range(list_steps(race, side, cell, steps)):
            add(&cells, steps[index].end)
    remove(&cells, race.pawns[side ^ 1])
    return both(without(cells, race.obstacles), shapes_of(&race.walls).cells)


cdef Move* add_rides(const Race* race, int side, int power, Move* moves) noexcept nogil:
    """Rides from different movements may end on one cell. That is one move, which belongs to the first of them."""
    cdef Path paths[MAX_MOVEMENTS]
    cdef Points cells = further_cells(race, side, power, race.pawns[side])
    cdef int index
    for index in range(list_movements(race, side, race.origin, paths)):
        if paths[index].end == race.pawns[side]:
            break
        if paths[index].end != OFF:
            cells = without(cells, further_cells(race, side, power, paths[index].end))
    return add_parts(moves, power, cells, 0)


cdef inline Points wall_starts(const Walls* walls, int direction, int length, Points focus) noexcept nogil:
    cdef Points starts = empty_units(walls, direction)
    cdef Points following = without(starts, walls.joints[direction ^ 1]), focused = focus
    cdef int _unit
    for _unit in range(1, length):
        following, focus = back(following, direction), back(focus, direction)
        starts, focused = both(starts, following), either(focused, focus)
    return both(starts, focused)


cdef inline Points pivot_points(const Walls* walls, int direction) noexcept nogil:
    """The middles of the two-unit pieces in this direction that have room to turn."""
    cdef Points joints = walls.joints[direction], room = empty_units(walls, direction ^ 1)
    joints = without(joints, either(back(joints, direction), onward(joints, direction)))
    return both(joints, both(room, onward(room, direction ^ 1)))


cdef Move* add_pivots(const Race* race, int side, const Focus* focus, Move* moves) noexcept nogil:
    cdef Points points, near, allowed = no_points()
    cdef int direction
    if race.pivots[side] != NOWHERE:
        add(&allowed, race.pivots[side])
    elif has_power(race, side, PIVOT):
        for direction in range(2):
            near = either(focus.walls[direction], focus.grenades[direction])
            allowed = either(allowed, either(near, onward(near, direction)))
        if race.pivots[side ^ 1] != NOWHERE:
            remove(&allowed, race.pivots[side ^ 1])
    points = either(pivot_points(&race.walls, ACROSS), pivot_points(&race.walls, DOWN))
    return add_parts(moves, PIVOT, both(points, allowed), 0)


cdef Move* add_l_walls(const Race* race, const Focus* focus, Move* moves) noexcept nogil:
    cdef Points across, down, wanted_across, wanted_down
    cdef int quadrant
    for quadrant in range(4):
        across, wanted_across = empty_units(&race.walls, ACROSS), focus.large_walls[ACROSS]
        down, wanted_down = empty_units(&race.walls, DOWN), focus.large_walls[DOWN]
        if quadrant == 1 or quadrant == 2:
            across, wanted_across = onward(across, ACROSS), onward(wanted_across, ACROSS)
        if quadrant < 2:
            down, wanted_down = onward(down, DOWN), onward(wanted_down, DOWN)
        moves = add_parts(moves, L_WALL, both(both(across, down), either(wanted_across, wanted_down)), quadrant)
    return moves


cdef bint can_build_plain_wall(const Race* race, int side) noexcept nogil:
    cdef Race trial
    cdef Points starts
    cdef int direction, point
    for direction in range(2):
        starts = wall_starts(&race.walls, direction, 2, shapes_of(&race.walls).cells)
        point = pop_square(&starts)
        while point != NOWHERE:
            trial = race[0]
            if act(&trial, side, part(WALL, point, direction)):
                return True
            point = pop_square(&starts)
    return False


cdef int generate_actions(const Race* race, int side, const Focus* focus, Move* moves) noexcept nogil:
    """`act` refuses those that leave a pawn no route."""
    cdef const Walls* walls = &race.walls
    cdef Move* start = moves
    cdef Points starts, cells
    cdef int direction
    for direction in range(2):
        moves = add_parts(moves, WALL, wall_starts(walls, direction, 2, focus.walls[direction]), direction)
        if has_power(race, side, THREE_WALL):
            starts = wall_starts(walls, direction, 3, focus.large_walls[direction])
            moves = add_parts(moves, THREE_WALL, starts, direction)
        if has_power(race, side, GRENADE):
            moves = add_parts(moves, GRENADE, both(walls.units[direction], focus.grenades[direction]), direction)
        if has_power(race, side, ARCHWAY):
            moves = add_parts(moves, ARCHWAY, both(empty_units(walls, direction), focus.archways[direction]), direction)
    if has_power(race, side, L_WALL):
        moves = add_l_walls(race, focus, moves)
    if has_power(race, side, OBSTACLE):
        cells = without(focus.obstacles, race.obstacles)
        remove(&cells, race.pawns[WHITE])
        remove(&cells, race.pawns[BLACK])
        moves = add_parts(moves, OBSTACLE, cells, 0)
    if has_power(race, side, JEEP):
        moves = add_rides(race, side, JEEP, moves)
    if has_power(race, side, ROPE):
        moves = add_rides(race, side, ROPE, moves)
    moves = add_pivots(race, side, focus, moves)
    if not can_build_plain_wall(race, side):
        moves[0] = END_TURN
        moves += 1
    return <int>(moves - start)


cdef inline void flip(Race* race, Points* points, int layer, int point) noexcept nogil:
    """Add or remove a point of the units (layers 0 and 1), joints (2, 3), gaps (4, 5) or obstacles (6)."""
    if has(points, point):
        remove(points, point)
    else:
        add(points, point)
    race.key ^= mix(256 * layer + point)


cdef void build(Race* race, int direction, int point, int length) noexcept nogil:
    """Build a piece, or remove the one that is there."""
    cdef int index
    for index in range(length):
        flip(race, &race.walls.units[direction], direction, point)
        if index:
            flip(race, &race.walls.joints[direction], 2 + direction, point)
        point += stride_of(direction)


cdef void open_gap(Race* race, int direction, int point) noexcept nogil:
    cdef int index, end
    if has(&race.walls.units[direction], point):
        build(race, direction, point, 1)
        for index in range(2):
            end = point + index * stride_of(direction)
            if has(&race.walls.joints[direction], end):
                flip(race, &race.walls.joints[direction], 2 + direction, end)
    flip(race, &race.walls.gaps[direction], 4 + direction, point)


cdef void add_obstacle(Race* race, int cell) noexcept nogil:
    flip(race, &race.obstacles, 6, cell)


cdef inline u64 spare_key(const Race* race, int side, int power) noexcept nogil:
    """Of the last spare copy. Its layer follows those of `flip`."""
    return mix(256 * 7 + 4 * (WALL * side + power) + race.spares[side][power])


cdef void add_power(Race* race, int side, int power) noexcept nogil:
    if has_power(race, side, power):
        race.spares[side][power] += 1
        race.key ^= spare_key(race, side, power)
    race.powers[side] |= 1 << power


cdef inline void spend_power(Race* race, int side, int power) noexcept nogil:
    if race.spares[side][power]:
        race.key ^= spare_key(race, side, power)
        race.spares[side][power] -= 1
    else:
        race.powers[side] &= ~(1 << power)


cdef inline int contacts(const Walls* walls, int direction, int point, int length) noexcept nogil:
    cdef int index, count = 0
    for index in range(length + 1):
        count += touches_wall(walls, point + index * stride_of(direction))
    return count


cdef bint act(Race* race, int side, Move action) noexcept nogil:
    """Carry out a generated action. False if it leaves a pawn no route."""
    if action == END_TURN:
        return True
    cdef int kind = kind_of(action), point = point_of(action), detail = detail_of(action)
    cdef int length, across, down, touching = 0
    if kind != WALL:
        spend_power(race, side, kind)
    if kind == WALL or kind == THREE_WALL:
        length = 2 if kind == WALL else 3
        touching = contacts(&race.walls, detail, point, length)
        build(race, detail, point, length)
    elif kind == L_WALL:
        across, down = point - (detail == 1 or detail == 2), point - ROW * (detail < 2)
        touching = contacts(&race.walls, ACROSS, across, 1) + contacts(&race.walls, DOWN, down, 1)
        build(race, ACROSS, across, 1)
        build(race, DOWN, down, 1)
    elif kind == PIVOT:
        build(race, ACROSS, point - 1, 2)
        build(race, DOWN, point - ROW, 2)
        race.pivots[side], touching = point, 2
    elif kind == GRENADE or kind == ARCHWAY:
        open_gap(race, detail, point)
    elif kind == OBSTACLE:
        add_obstacle(race, point)
    else:
        race.pawns[side] = point
        return kind == JEEP or route_length(&race.walls, side, point) > 0
    if touching < 2:
        return True
    return route_length(&race.walls, WHITE, race.pawns[WHITE]) and route_length(&race.walls, BLACK, race.pawns[BLACK])
