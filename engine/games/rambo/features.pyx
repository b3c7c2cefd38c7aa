"""What the network sees of Rambo Walls: the walls, those around each pawn, the routes and the powers.

It takes a smaller board for a full one with less room, and it sees which powers a side has, but not how many of each.
"""

from heterodox.engine.basics cimport BLACK, MAX_EVALUATION, NO_SCORE, WHITE, bit, u64
from heterodox.engine.evaluation.features cimport MIRROR_FILES, MIRROR_RANKS, Features, Inputs, thermometer
from heterodox.engine.games.rambo.board cimport (
    ACROSS, CELLS, DOWN, NOWHERE, ROW, SIZE, Points, Survey, route_length_over_one_wall, rows_to_goal, survey
)
from heterodox.engine.games.rambo.moves cimport GRENADE, ROPE, Race, has_power
from heterodox.engine.kernel cimport ONGOING, WON, frame, state
from heterodox.engine.wide cimport add, clear

from heterodox.engine.evaluation.layout import Layout, Plane, facts

cdef enum:
    # A window has the cells up to this far from a pawn, and the units around them.
    RADIUS = 2
    WINDOW = 2 * RADIUS + 1
    WINDOW_STRIDE = 8

    # The first bit of each group of `route`, which are all counts.
    STEPS = 0
    LEAD = 36
    SHORTCUT = 52
    ROUTE_BITS = 62
    # And of `room`.
    FORCED_STEPS = 0
    CUT_OFF = 12
    EXITS = 28
    NEAREST_EXITS = 36
    POWERS = 40
    HAS_PIVOT = 48
    ROOM_BITS = 49
    CELLS_PER_BIT = 10

    STEPS_PER_BUCKET = 4
    BUCKETS = 4

cdef struct Side:
    Points pawn
    u64 across
    u64 down
    u64 gaps_across
    u64 gaps_down
    u64 obstacles
    u64 route
    u64 room

cdef struct Planes:
    Side sides[2]
    Points units[2]

LAYOUT = Layout(
    "rambo-1",
    (
        Plane("pawn", SIZE, SIZE, stride=ROW, words=4),
        Plane("near walls across", WINDOW, WINDOW + 1, stride=WINDOW_STRIDE),
        Plane("near walls down", WINDOW + 1, WINDOW, stride=WINDOW_STRIDE),
        Plane("near gaps across", WINDOW, WINDOW + 1, stride=WINDOW_STRIDE),
        Plane("near gaps down", WINDOW + 1, WINDOW, stride=WINDOW_STRIDE),
        Plane("near obstacles", WINDOW, WINDOW, stride=WINDOW_STRIDE),
        facts("route", ROUTE_BITS),
        facts("room", ROOM_BITS),
    ),
    (
        Plane("walls across", SIZE, SIZE - 1, stride=ROW, first=ROW, words=4),
        Plane("walls down", SIZE - 1, SIZE, stride=ROW, first=1, words=4),
    ),
    buckets=BUCKETS, most_active=2 * (1 + 60 + 25 + ROUTE_BITS + ROOM_BITS) + 2 * SIZE * (SIZE - 1),
)


cdef inline u64 window(const Points* points, int cell, int files, int ranks) noexcept nogil:
    """The points from RADIUS north and west of a cell on."""
    cdef int rank, y, x = cell % ROW
    cdef u64 row, bits = 0
    for rank in range(ranks):
        y = cell // ROW - RADIUS + rank
        if 0 <= y <= SIZE:
            row = points.words[y >> 2] >> ROW * (y & 3) & (bit(ROW) - 1)
            bits |= (row << RADIUS >> x & (bit(files) - 1)) << WINDOW_STRIDE * rank
    return bits


cdef inline void describe_surroundings(const Race* race, int side, Side* planes) noexcept nogil:
    cdef int cell = race.pawns[side]
    clear(&planes.pawn)
    add(&planes.pawn, cell)
    planes.across = window(&race.walls.units[ACROSS], cell, WINDOW, WINDOW + 1)
    planes.down = window(&race.walls.units[DOWN], cell, WINDOW + 1, WINDOW)
    planes.gaps_across = window(&race.walls.gaps[ACROSS], cell, WINDOW, WINDOW + 1)
    planes.gaps_down = window(&race.walls.gaps[DOWN], cell, WINDOW + 1, WINDOW)
    planes.obstacles = window(&race.obstacles, cell, WINDOW, WINDOW)


cdef inline u64 route(const Race* race, int side, const Survey* surveys) noexcept nogil:
    cdef int steps = surveys[side].steps, cell = race.pawns[side]
    cdef u64 bits = thermometer(steps, LEAD - STEPS) << STEPS
    bits |= thermometer(surveys[side ^ 1].steps - steps, SHORTCUT - LEAD) << LEAD
    cdef bint can_cross = has_power(race, side, ROPE) or has_power(race, side, GRENADE)
    if can_cross and steps > rows_to_goal(&race.walls, side, cell):
        steps -= route_length_over_one_wall(&race.walls, side, cell)
        bits |= thermometer(steps, ROUTE_BITS - SHORTCUT) << SHORTCUT
    return bits


cdef inline u64 room(const Race* race, int side, const Survey* own) noexcept nogil:
    """The less room a pawn has, the less its route can be lengthened."""
    cdef u64 bits = thermometer(own.forced_steps, CUT_OFF - FORCED_STEPS) << FORCED_STEPS
    bits |= thermometer((CELLS - own.cells + CELLS_PER_BIT // 2) // CELLS_PER_BIT, EXITS - CUT_OFF) << CUT_OFF
    bits |= thermometer(own.exits - 1, NEAREST_EXITS - EXITS) << EXITS
    bits |= thermometer(own.near_exits - 1, POWERS - NEAREST_EXITS) << NEAREST_EXITS
    return bits | <u64>race.powers[side] << POWERS | <u64>(race.pivots[side] != NOWHERE) << HAS_PIVOT


cdef class RamboFeatures(Features):
    def __init__(self, kernel):
        self.set_layout(LAYOUT, sizeof(Planes))

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const Race* race = <Race*>state(self.kernel)
        cdef Planes* planes = <Planes*>inputs.bits
        cdef Survey surveys[2]
        cdef int side
        for side in range(2):
            surveys[side] = survey(&race.walls, side, race.pawns[side])
        for side in range(2):
            describe_surroundings(race, side, planes.sides + side)
            planes.sides[side].route = route(race, side, surveys)
            planes.sides[side].room = room(race, side, surveys + side)
            inputs.views[side] = MIRROR_FILES * (race.pawns[side] % ROW > SIZE // 2) | MIRROR_RANKS * side
        planes.units[ACROSS], planes.units[DOWN] = race.walls.units[ACROSS], race.walls.units[DOWN]
        inputs.bucket = min(min(surveys[WHITE].steps, surveys[BLACK].steps) // STEPS_PER_BUCKET, BUCKETS - 1)

    cdef int known_score(self) noexcept nogil:
        """There are no features once a pawn is off the board."""
        cdef int verdict = frame(self.kernel).verdict
        return NO_SCORE if verdict == ONGOING else MAX_EVALUATION if verdict == WON else -MAX_EVALUATION
