"""The kernel of Flag Grid."""

from heterodox.engine.basics cimport NOISY, QUIET, Move, mix, u64
from heterodox.engine.games.flaggrid.board cimport (
    NOBODY, SQUARES, Geometry, Grid, Squares, can_reach_home, fill_geometry, move_of, origin_of, rings_of, target_of,
    toggle, unblocked
)
from heterodox.engine.kernel cimport LOST, WON, Frame, Kernel, end_turn, frame, next_state, state
from heterodox.engine.wide cimport any_of, both, either, has, pop_square, without


cdef inline u64 key_of(const Grid* grid, int side) noexcept nogil:
    return grid.key ^ mix(256 + 2 * grid.flag + side)


cdef inline void judge(Frame* now, const Geometry* geometry, const Grid* grid) noexcept nogil:
    if grid.carrier != NOBODY and has(&geometry.bases[grid.carrier], grid.flag):
        now.verdict = WON if grid.carrier == now.side else LOST
    elif not any_of(grid.stones[now.side]):
        now.verdict = LOST
    else:
        now.checked = can_reach_home(geometry, grid, now.side ^ 1)


cdef class FlagGridKernel(Kernel):
    def __init__(self, rules):
        self.allocate(sizeof(Grid), SQUARES * 16)  # a stone has two distances in eight directions
        self.all_legal = True
        self.rules = rules
        fill_geometry(&self.geometry, rules)

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        """Captures, taking the flag and bringing it home are noisy."""
        cdef const Geometry* geometry = &self.geometry
        cdef Grid* grid = <Grid*>state(self)
        cdef int origin, count = 0, side = frame(self).side
        cdef Squares stones = grid.stones[side], targets, noisy
        cdef Squares prey = either(grid.stones[side ^ 1], geometry.only[grid.flag])
        while any_of(stones):
            origin = pop_square(&stones)
            targets = without(rings_of(geometry, grid, origin), grid.stones[side])
            noisy = either(prey, geometry.bases[side]) if origin == grid.flag else prey
            if stage == NOISY:
                targets = both(targets, noisy)
            elif stage == QUIET:
                targets = without(targets, noisy)
            if any_of(targets):
                targets = unblocked(geometry, grid, side, origin, targets)
            while any_of(targets):
                moves[count] = move_of(origin, pop_square(&targets))
                count += 1
        return count

    cdef bint make(self, Move move) noexcept nogil:
        cdef Grid* grid = <Grid*>next_state(self, sizeof(Grid))
        cdef int origin = origin_of(move), target = target_of(move), side = frame(self).side
        cdef bint captures = has(&grid.stones[side ^ 1], target), takes_flag = target == grid.flag
        toggle(&self.geometry, grid, side, origin, -1)
        if captures:
            toggle(&self.geometry, grid, side ^ 1, target, -1)
        toggle(&self.geometry, grid, side, target, 1)
        if takes_flag or origin == grid.flag:
            grid.flag, grid.carrier = target, side
        judge(end_turn(self, key_of(grid, side ^ 1), captures or takes_flag), &self.geometry, grid)
        return True

    cdef bint loses_without_moves(self) noexcept nogil:
        return True

    cdef void make_null(self) noexcept nogil:
        cdef Grid* grid = <Grid*>next_state(self, sizeof(Grid))
        judge(end_turn(self, key_of(grid, frame(self).side ^ 1), True), &self.geometry, grid)

    cdef void judge_start(self) noexcept nogil:
        frame(self).key = key_of(<Grid*>state(self), frame(self).side)
        judge(frame(self), &self.geometry, <Grid*>state(self))
