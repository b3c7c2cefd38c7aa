"""Move ordering, checks and null moves in Flag Grid."""

from heterodox.engine.basics cimport NOISY, Move, mix, u64
from heterodox.engine.games.flaggrid.board cimport (
    NOBODY, SQUARES, Geometry, Grid, Squares, can_reach_home, move_of, origin_of, reach_of, side_reach, target_of,
    toggle
)
from heterodox.engine.games.flaggrid.kernel cimport geometry_of
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.search.heuristics cimport THREAT_TO_ORIGIN, THREAT_TO_TARGET, Heuristics
from heterodox.engine.wide cimport any_of, both, either, has, pop_square, size_of, without

cdef enum:
    STONE_SCORE = 250
    FLAG_SCORE = 300
    HOME_SCORE = 20000
    ZUGZWANG_STONES = 2  # with no more, having to move is often a burden


cdef inline bint threatens_home(const Geometry* geometry, const Grid* grid, int target) noexcept nogil:
    """Whether the carrier does so from an empty square. Most are in line with no base, and need no copy of the grid."""
    if not any_of(both(geometry.lines[target], geometry.bases[grid.carrier])):
        return False
    cdef Grid after = grid[0]
    toggle(geometry, &after, grid.carrier, grid.flag, -1)
    toggle(geometry, &after, grid.carrier, target, 1)
    after.flag = target
    return can_reach_home(geometry, &after, grid.carrier)


cdef class FlagGridHeuristics(Heuristics):
    cdef bint allows_null_move(self) noexcept nogil:
        return size_of((<Grid*>state(self.kernel)).stones[frame(self.kernel).side]) > ZUGZWANG_STONES

    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil:
        cdef Grid* grid = <Grid*>state(self.kernel)
        cdef int index, origin, target, side = frame(self.kernel).side
        for index in range(count):
            origin, target = origin_of(moves[index]), target_of(moves[index])
            if stage != NOISY:
                scores[index] = 0
            elif (origin == grid.flag or target == grid.flag) and has(&geometry_of(self.kernel).bases[side], target):
                scores[index] = HOME_SCORE
            else:
                scores[index] = STONE_SCORE * has(&grid.stones[side ^ 1], target) + FLAG_SCORE * (target == grid.flag)

    cdef void identify(self, const Move* moves, int* ids, int count) noexcept nogil:
        """By side, target, and whether the stone is the carrier."""
        cdef int index, mover, flag = (<Grid*>state(self.kernel)).flag
        for index in range(count):
            mover = 2 * frame(self.kernel).side + (origin_of(moves[index]) == flag)
            ids[index] = 1 + SQUARES * mover + target_of(moves[index])

    cdef void find_threats(self, const Move* moves, int* threats, int count) noexcept nogil:
        """By the opponent's reach before the move, which may change the counts."""
        cdef int index, enemy = frame(self.kernel).side ^ 1
        cdef Squares attacked = side_reach(geometry_of(self.kernel), <Grid*>state(self.kernel), enemy)
        for index in range(count):
            threats[index] = THREAT_TO_ORIGIN * has(&attacked, origin_of(moves[index]))
            threats[index] += THREAT_TO_TARGET * has(&attacked, target_of(moves[index]))

    cdef int generate_checks(self, Move* moves) noexcept nogil:
        """Those of the carrier itself."""
        cdef const Geometry* geometry = geometry_of(self.kernel)
        cdef const Grid* grid = <Grid*>state(self.kernel)
        cdef int target, count = 0, side = frame(self.kernel).side
        if grid.carrier != side:
            return 0
        cdef Squares not_quiet = either(either(grid.stones[side], grid.stones[side ^ 1]), geometry.bases[side])
        cdef Squares targets = without(reach_of(geometry, grid, side, grid.flag), not_quiet)
        while any_of(targets):
            target = pop_square(&targets)
            if threatens_home(geometry, grid, target):
                moves[count] = move_of(grid.flag, target)
                count += 1
        return count

    cdef void structure_keys(self, u64* keys) noexcept nogil:
        """The flag, and each side's stones."""
        cdef const Grid* grid = <Grid*>state(self.kernel)
        cdef int side
        for side in range(2):
            keys[side] = mix(grid.stones[side].words[0]) ^ grid.stones[side].words[1]
        keys[2] = SQUARES * (grid.carrier - NOBODY) + grid.flag
