from heterodox.engine.basics cimport Move, mix, pop_lsb, u64, u8
from heterodox.engine.wide cimport (
    Bits128, any_of, both, clear, either, only_one, pop_square, size_of, without, words_of
)

cdef enum:
    SQUARES = 81  # numbered from a1 along the ranks to i9; a smaller board leaves some out, as `squares.py` says
    NOBODY = -1
    APPROACH_STEPS = 3

    ROW = 0
    COLUMN = 1
    AXES = 4  # those two, and the diagonals

ctypedef Bits128 Squares

# All that follows from the rules.
cdef struct Geometry:
    Squares only[SQUARES]
    Squares rings[SQUARES][10]  # the squares at each distance, in the eight directions
    Squares lines[SQUARES]
    Squares axes[SQUARES][AXES]  # each whole line, with the square itself
    Squares shadows[SQUARES][SQUARES]  # what a stone on the second square hides from one on the first
    Squares bases[2]
    Squares approaches[2]  # the squares near a side's bases and in line with one
    bint counts_line
    bint counts_flag
    bint counts_as_usual  # neither of those

cdef struct Grid:
    Squares stones[2]
    u64 key  # of the stones alone
    u8 in_row[9]
    u8 in_column[9]
    int flag
    int carrier  # the side that has the flag, or NOBODY

cdef fill_geometry(Geometry* geometry, object rules)


cdef inline Squares rings_by_any_count(const Geometry* geometry, const Grid* grid, int square) noexcept nogil:
    cdef const Squares* rings = geometry.rings[square]
    cdef const Squares* axes = geometry.axes[square]
    cdef Squares targets, counted = either(grid.stones[0], grid.stones[1])
    cdef int axis
    if geometry.counts_flag:
        counted = either(counted, geometry.only[grid.flag])
    if not geometry.counts_line:
        return either(rings[size_of(both(counted, axes[ROW]))], rings[size_of(both(counted, axes[COLUMN]))])
    clear(&targets)
    for axis in range(AXES):
        targets = either(targets, both(axes[axis], rings[size_of(both(counted, axes[axis]))]))
    return targets


cdef inline Squares rings_of(const Geometry* geometry, const Grid* grid, int square) noexcept nogil:
    """Where the stone on a square could land if no stone were in the way."""
    cdef const Squares* rings = geometry.rings[square]
    if geometry.counts_as_usual:
        return either(rings[grid.in_row[square // 9]], rings[grid.in_column[square % 9]])
    return rings_by_any_count(geometry, grid, square)


cdef inline Squares unblocked(
    const Geometry* geometry, const Grid* grid, int side, int square, Squares targets
) noexcept nogil:
    """The targets that no enemy stone hides from a square."""
    cdef int word
    cdef u64 enemies
    for word in range(words_of(targets)):
        enemies = grid.stones[side ^ 1].words[word] & geometry.lines[square].words[word]
        while enemies:
            targets = without(targets, geometry.shadows[square][64 * word + pop_lsb(&enemies)])
    return targets


cdef inline Squares reach_of(const Geometry* geometry, const Grid* grid, int side, int square) noexcept nogil:
    """Where the stone on a square could land if its own side's stones were not in the way."""
    return unblocked(geometry, grid, side, square, rings_of(geometry, grid, square))


cdef inline Squares side_reach(const Geometry* geometry, const Grid* grid, int side) noexcept nogil:
    cdef Squares reach, stones = grid.stones[side]
    clear(&reach)
    while any_of(stones):
        reach = either(reach, reach_of(geometry, grid, side, pop_square(&stones)))
    return reach


cdef inline bint can_reach_home(const Geometry* geometry, const Grid* grid, int side) noexcept nogil:
    if grid.carrier != side or not any_of(both(geometry.lines[grid.flag], geometry.bases[side])):
        return False
    return any_of(without(both(reach_of(geometry, grid, side, grid.flag), geometry.bases[side]), grid.stones[side]))


cdef inline void toggle(const Geometry* geometry, Grid* grid, int side, int square, int change) noexcept nogil:
    grid.stones[side] = only_one(grid.stones[side], geometry.only[square])
    grid.in_row[square // 9] += change
    grid.in_column[square % 9] += change
    grid.key ^= mix(2 * square + side)


cdef inline Move move_of(int origin, int target) noexcept nogil:
    return origin | target << 7


cdef inline int origin_of(Move move) noexcept nogil:
    return move & 127


cdef inline int target_of(Move move) noexcept nogil:
    return move >> 7
