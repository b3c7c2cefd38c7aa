"""What the network sees of Flag Grid."""

from heterodox.engine.basics cimport BLACK, WHITE, bit, u64, u8
from heterodox.engine.evaluation.features cimport Features, Inputs, thermometer
from heterodox.engine.games.flaggrid.board cimport NOBODY, SQUARES, Geometry, Grid, Squares, reach_of
from heterodox.engine.games.flaggrid.kernel cimport geometry_of
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.wide cimport add, any_of, both, clear, either, has, pop_square, size_of, without

from heterodox.engine.evaluation.layout import Layout, Plane, facts
from heterodox.engine.games.flaggrid.squares import SIDE_LENGTH, base_numbers, view_for_flag, views_of_side

cdef enum:
    # The first bit of each group of `contact`.
    STONES = 0
    HANGING_STONES = 6
    DEFENDED_STONES = 9
    REACHES_FLAG = 13
    CARRIER_MOVES = 14
    CARRIER_SAFE_MOVES = 22
    BASES_COVERED = 26
    IN_LINE = 28
    MOBILITY = 32
    CONTACT_BITS = 40
    SQUARES_PER_BIT = 4

    # A stone's plane tells its two steps, in either order. Those beyond the longest are rare, and count as that.
    LONGEST_STEP = 3
    STEP_PAIRS = 6

    # The buckets: who has the flag, and whether many stones are left.
    FLAG_STATES = 3
    MANY_STONES = 8

cdef struct Side:
    Squares stones[STEP_PAIRS]
    Squares carrier
    Squares attacked
    u64 contact

cdef struct Planes:
    Side sides[2]
    Squares loose_flag

LAYOUT = Layout(
    "flaggrid-2",
    (
        *[Plane("stones", SIDE_LENGTH, SIDE_LENGTH, words=2)] * STEP_PAIRS,
        *[Plane(name, SIDE_LENGTH, SIDE_LENGTH, words=2) for name in ("carrier", "attacked stones")],
        facts("contact", CONTACT_BITS),
    ),
    (Plane("loose flag", SIDE_LENGTH, SIDE_LENGTH, words=2),),
    buckets=2 * FLAG_STATES, most_active=2 * SQUARES + 1 + 2 * CONTACT_BITS, earlier_name="flaggrid-1",
)


cdef inline int step_pair(const Grid* grid, int square) noexcept nogil:
    cdef int in_row = min(<int>grid.in_row[square // 9], <int>LONGEST_STEP) - 1
    cdef int in_column = min(<int>grid.in_column[square % 9], <int>LONGEST_STEP) - 1
    cdef unsigned int longer = max(in_row, in_column)
    return longer * (longer + 1) // 2 + min(in_row, in_column)


cdef inline Squares describe_stones(
    const Geometry* geometry, const Grid* grid, int side, Squares* planes
) noexcept nogil:
    """Returns the side's reach, since a second pass over the stones would cost time."""
    cdef Squares reach, stones = grid.stones[side]
    cdef int pair, square
    clear(&reach)
    for pair in range(STEP_PAIRS):
        clear(planes + pair)
    while any_of(stones):
        square = pop_square(&stones)
        pair = step_pair(grid, square)
        planes[pair] = either(planes[pair], geometry.only[square])
        reach = either(reach, reach_of(geometry, grid, side, square))
    return reach


cdef inline u64 contact(const Geometry* geometry, const Grid* grid, int side, const Squares* reach) noexcept nogil:
    cdef Squares stones = grid.stones[side], own = reach[side], enemy = reach[side ^ 1], moves
    cdef u64 bits = thermometer(size_of(stones), HANGING_STONES - STONES) << STONES
    bits |= thermometer(size_of(without(both(stones, enemy), own)), DEFENDED_STONES - HANGING_STONES) << HANGING_STONES
    bits |= thermometer(size_of(both(stones, own)), REACHES_FLAG - DEFENDED_STONES) << DEFENDED_STONES
    bits |= <u64>has(&own, grid.flag) << REACHES_FLAG
    if grid.carrier == side:
        moves = without(reach_of(geometry, grid, side, grid.flag), stones)
        bits |= thermometer(size_of(moves) // 2, CARRIER_SAFE_MOVES - CARRIER_MOVES) << CARRIER_MOVES
        moves = both(without(moves, enemy), geometry.approaches[side])
        bits |= thermometer(size_of(moves), BASES_COVERED - CARRIER_SAFE_MOVES) << CARRIER_SAFE_MOVES
    bits |= thermometer(size_of(both(own, geometry.bases[side ^ 1])), IN_LINE - BASES_COVERED) << BASES_COVERED
    bits |= thermometer(size_of(both(stones, geometry.lines[grid.flag])), MOBILITY - IN_LINE) << IN_LINE
    return bits | thermometer(size_of(own) // SQUARES_PER_BIT, CONTACT_BITS - MOBILITY) << MOBILITY


cdef class FlagGridFeatures(Features):
    cdef u8 views[2][SQUARES]  # by side, and by the flag's square
    cdef bint sides_differ  # no view makes Black's bases White's

    def __init__(self, kernel):
        cdef int side, flag
        self.set_layout(LAYOUT, sizeof(Planes))
        white, black = base_numbers(kernel.rules)
        images, views = zip(views_of_side(white, black), views_of_side(black, white))
        self.sides_differ = images[WHITE] != images[BLACK]
        for side in range(2):
            for flag in range(SQUARES):
                self.views[side][flag] = view_for_flag(views[side], flag)

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const Geometry* geometry = geometry_of(self.kernel)
        cdef const Grid* grid = <Grid*>state(self.kernel)
        cdef Planes* planes = <Planes*>inputs.bits
        cdef Squares reach[2]
        cdef int side, mover = frame(self.kernel).side
        for side in range(2):
            reach[side] = describe_stones(geometry, grid, side, planes.sides[side].stones)
        for side in range(2):
            planes.sides[side].attacked = both(grid.stones[side], reach[side ^ 1])
            planes.sides[side].contact = contact(geometry, grid, side, reach)
            clear(&planes.sides[side].carrier)
            inputs.views[side] = self.views[side][grid.flag]
        if self.sides_differ:
            # The network must know who is who. That a side has a stone at all goes without saying, so that bit tells.
            planes.sides[BLACK].contact &= ~bit(STONES)
        clear(&planes.loose_flag)
        add(&planes.loose_flag if grid.carrier == NOBODY else &planes.sides[grid.carrier].carrier, grid.flag)
        inputs.bucket = 0 if grid.carrier == NOBODY else 1 + (grid.carrier ^ mover)
        inputs.bucket += FLAG_STATES * (size_of(either(grid.stones[WHITE], grid.stones[BLACK])) >= MANY_STONES)
