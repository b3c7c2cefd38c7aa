from heterodox.engine.basics cimport Move, u64, u8
from heterodox.engine.games.rambo.board cimport Points, Walls

# A part is, from the low end: a point or cell (8 bits), a detail (2), and its kind (4).
# The detail is a direction, or an L-wall's quadrant less one. A movement, jeep or rope has the cell that it ends on.
cdef enum:
    # The kinds. The powers are in the order of the position string, and their numbers are their bits in `powers`.
    JEEP = 0
    OBSTACLE = 1
    GRENADE = 2
    ROPE = 3
    ARCHWAY = 4
    PIVOT = 5
    L_WALL = 6
    THREE_WALL = 7
    WALL = 8  # and so the number of powers
    MOVEMENT = 9
    WIN = 10  # a whole turn: all the ways to win at once

    MAX_STEPS = 5  # three plain ones, and two turned jumps
    MAX_MOVEMENTS = MAX_STEPS * (MAX_STEPS + 1)
    # Walls, 3-walls, L-walls, a grenade or archway for each unit, obstacles, pivots, jeeps, ropes, and no action.
    # That is on the full board, and a second copy of a power adds nothing.
    MAX_RAMBO_PARTS = 288 + 264 + 576 + 312 + 169 + 144 + MAX_STEPS + 4 + 1

cdef struct Race:
    Walls walls
    Points obstacles
    u64 key  # of the walls, the obstacles and the spares
    int pawns[2]
    int pivots[2]
    int powers[2]
    u8 spares[2][WALL]  # the copies of each power beyond the first
    int origin  # in mid-turn, where the pawn stood before its movement
    bint one_step  # White's first turn

# One or two steps. Each is its heading plus one, plus eight times the same for the turn of a turned jump.
cdef struct Path:
    int end
    int steps[2]

# Which actions to generate: those that use one of these units, or for obstacles these cells.
cdef struct Focus:
    Points walls[2]
    Points large_walls[2]
    Points grenades[2]
    Points archways[2]
    Points obstacles

cdef int list_steps(const Race* race, int side, int cell, Path* paths) noexcept nogil
cdef int list_movements(const Race* race, int side, int cell, Path* paths) noexcept nogil
cdef bint find_win(const Race* race, int side, Path* movement, Path* jeep) noexcept nogil
cdef int generate_movements(const Race* race, int side, Move* moves) noexcept nogil
cdef int generate_actions(const Race* race, int side, const Focus* focus, Move* moves) noexcept nogil
cdef void build(Race* race, int direction, int point, int length) noexcept nogil
cdef void open_gap(Race* race, int direction, int point) noexcept nogil
cdef void add_obstacle(Race* race, int cell) noexcept nogil
cdef void add_power(Race* race, int side, int power) noexcept nogil
cdef bint act(Race* race, int side, Move action) noexcept nogil


cdef inline Move part(int kind, int point, int detail) noexcept nogil:
    return point | detail << 8 | kind + 1 << 10


cdef inline int kind_of(Move move) noexcept nogil:
    return <int>(move >> 10 & 15) - 1


cdef inline int point_of(Move move) noexcept nogil:
    return move & 255


cdef inline int detail_of(Move move) noexcept nogil:
    return move >> 8 & 3


cdef inline bint has_power(const Race* race, int side, int power) noexcept nogil:
    return race.powers[side] >> power & 1


cdef inline int copies_of(const Race* race, int side, int power) noexcept nogil:
    return has_power(race, side, power) + race.spares[side][power]
