# A point is 16 * y + x, and a cell is its north-west point. A unit is a direction and its west or north end.
# A smaller board lies in the middle of the full one, so that the network's mirror images hold for it.

from heterodox.engine.basics cimport u64
from heterodox.engine.wide cimport NO_SQUARE, Bits256, clear, either, has, without

cdef enum:
    SIZE = 13
    MARGINS = 5  # from 0, for the full size, to that of five by five
    ROW = 16
    CELLS = SIZE * SIZE
    OFF = 255  # over the mover's goal edge
    NOWHERE = NO_SQUARE

    NEAR_STEPS = 3

    ACROSS = 0
    DOWN = 1

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

ctypedef Bits256 Points  # four rows to a word

cdef struct Walls:
    Points units[2]
    Points joints[2]  # the points that a piece passes straight through
    Points gaps[2]
    u64 margin  # the rows, and the columns, that the board leaves unused on each side

cdef struct Shapes:
    Points cells
    Points inner_points
    Points inner_units[2]
    Points goal_rows[2]

# What a pawn can reach.
cdef struct Survey:
    int steps  # of its shortest route
    int forced_steps  # how many of those steps reach only one new cell, as in a corridor
    int cells
    int exits  # the cells of the goal row among them
    int near_exits  # those that are at most NEAR_STEPS further than the nearest

cdef Shapes SHAPES[MARGINS]

cdef Survey survey(const Walls* walls, int side, int cell) noexcept nogil
cdef int route_length(const Walls* walls, int side, int cell) noexcept nogil
cdef int route_length_over_one_wall(const Walls* walls, int side, int cell) noexcept nogil
cdef int trace_route(const Walls* walls, int side, int cell, int* cells) noexcept nogil
cdef bint touches_wall(const Walls* walls, int point) noexcept nogil


cdef inline const Shapes* shapes_of(const Walls* walls) noexcept nogil:
    return &SHAPES[walls.margin]


cdef inline int rows_to_goal(const Walls* walls, int side, int cell) noexcept nogil:
    """The steps from a cell over the side's goal edge, if nothing is in the way."""
    return (SIZE - cell // ROW if side else cell // ROW + 1) - <int>walls.margin


cdef inline Points no_points() noexcept nogil:
    cdef Points points
    clear(&points)
    return points


cdef inline Points back(Points points, int direction) noexcept nogil:
    """Each point moved one unit west, for ACROSS, or north, for DOWN."""
    cdef int word
    for word in range(4):
        if direction == ACROSS:
            points.words[word] >>= 1
        else:
            points.words[word] = points.words[word] >> ROW | (points.words[word + 1] << 64 - ROW if word < 3 else 0)
    return points


cdef inline Points onward(Points points, int direction) noexcept nogil:
    cdef int word
    for word in range(3, -1, -1):
        if direction == ACROSS:
            points.words[word] <<= 1
        else:
            points.words[word] = points.words[word] << ROW | (points.words[word - 1] >> 64 - ROW if word else 0)
    return points


cdef inline int stride_of(int direction) noexcept nogil:
    return ROW if direction == DOWN else 1


cdef inline int offset_of(int heading) noexcept nogil:
    return -ROW if heading == NORTH else 1 if heading == EAST else ROW if heading == SOUTH else -1


cdef inline int side_point(int cell, int heading) noexcept nogil:
    """The point of the unit on one side of a cell. The unit's direction is `heading & 1`."""
    return cell + (1 if heading == EAST else ROW if heading == SOUTH else 0)


cdef inline bint is_walled(const Walls* walls, int cell, int heading) noexcept nogil:
    return has(&walls.units[heading & 1], side_point(cell, heading))


cdef inline int neighbour(const Walls* walls, int side, int cell, int heading) noexcept nogil:
    """The next cell, OFF over the side's goal edge, or NOWHERE at a wall or another edge."""
    if not has(&shapes_of(walls).inner_units[heading & 1], side_point(cell, heading)):
        return OFF if heading == 2 * side else NOWHERE
    return NOWHERE if is_walled(walls, cell, heading) else cell + offset_of(heading)


cdef inline Points empty_units(const Walls* walls, int direction) noexcept nogil:
    return without(shapes_of(walls).inner_units[direction], either(walls.units[direction], walls.gaps[direction]))
