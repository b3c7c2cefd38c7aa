"""Move ordering and null moves in Flag Grid."""

from heterodox.engine.basics cimport NOISY, Move, mix, u64
from heterodox.engine.games.flaggrid.board cimport NOBODY, SQUARES, Grid, origin_of, target_of
from heterodox.engine.games.flaggrid.kernel cimport geometry_of
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.search.heuristics cimport Heuristics
from heterodox.engine.wide cimport has, size_of

cdef enum:
    STONE_SCORE = 250
    FLAG_SCORE = 300
    HOME_SCORE = 20000
    ZUGZWANG_STONES = 2  # with no more, having to move is often a burden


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

    cdef void structure_keys(self, u64* keys) noexcept nogil:
        """The flag, and each side's stones."""
        cdef const Grid* grid = <Grid*>state(self.kernel)
        cdef int side
        for side in range(2):
            keys[side] = mix(grid.stones[side].words[0]) ^ grid.stones[side].words[1]
        keys[2] = SQUARES * (grid.carrier - NOBODY) + grid.flag
