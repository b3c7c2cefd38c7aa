"""The evaluation of Flag Grid."""

from heterodox.engine.basics cimport MAX_EVALUATION, clamp, i64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.evaluation.store cimport store_weights
from heterodox.engine.games.flaggrid.board cimport GEOMETRY, NOBODY, Grid, Squares, reach_of
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.wide cimport any_of, both, clear, either, has, pop_square, size_of, without

# Arrays of two have the side to move first.
cdef struct Weights:
    i64 stones[7]  # by their number; each one more adds as much as the sixth
    i64 centre[5]  # a stone, by its distance from e5
    i64 near_flag[9]  # a stone, by its distance from the flag
    i64 carrier[9]  # by its distance from the nearer base
    i64 carrier_on_line  # with a base
    i64 carrier_mobility
    i64 carrier_attacked[2]
    i64 carrier_defended
    i64 base_guarded  # an enemy stands on the carrier's nearer base
    i64 flag_in_reach[2]
    i64 mobility
    i64 defended
    i64 attacked[2]
    i64 hanging[2]
    i64 tempo


cdef inline int nearer_base(int side, int square) noexcept nogil:
    cdef int first = 0 if side else 8
    return first if GEOMETRY.distances[square][first] <= GEOMETRY.distances[square][80 - first] else 80 - first


cdef int score_stones(const Weights* weights, const Grid* grid, int side, Squares* reach) noexcept nogil:
    """Also finds the squares that the side attacks or defends."""
    cdef Squares own, stones = grid.stones[side]
    cdef int square, count = size_of(stones)
    cdef int score = weights.stones[min(count, 6)] + max(0, count - 6) * (weights.stones[6] - weights.stones[5])
    clear(reach)
    while any_of(stones):
        square = pop_square(&stones)
        own = reach_of(grid, side, square)
        reach[0] = either(reach[0], own)
        score += weights.centre[GEOMETRY.distances[square][40]]
        score += weights.near_flag[GEOMETRY.distances[square][grid.flag]]
        score += size_of(own) * (weights.carrier_mobility if square == grid.flag else weights.mobility)
    return score


cdef int score_contact(
    const Weights* weights, const Grid* grid, int side, int role, Squares reach, Squares enemy_reach
) noexcept nogil:
    cdef Squares attacked = both(grid.stones[side], enemy_reach)
    cdef int base, score = weights.defended * size_of(both(grid.stones[side], reach))
    score += weights.attacked[role] * size_of(attacked) + weights.hanging[role] * size_of(without(attacked, reach))
    if grid.carrier == NOBODY:
        return score + weights.flag_in_reach[role] * has(&reach, grid.flag)
    if grid.carrier != side:
        return score
    base = nearer_base(side, grid.flag)
    return score + (
        weights.carrier[GEOMETRY.distances[grid.flag][base]]
        + weights.carrier_on_line * any_of(both(GEOMETRY.lines[grid.flag], GEOMETRY.bases[side]))
        + weights.carrier_attacked[role] * has(&enemy_reach, grid.flag)
        + weights.carrier_defended * has(&reach, grid.flag)
        + weights.base_guarded * has(&grid.stones[side ^ 1], base)
    )


cdef class FlagGridEvaluator(Evaluator):
    cdef Weights weights

    cdef set_weights(self, dict weights):
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef int evaluate(self) noexcept nogil:
        cdef Grid* grid = <Grid*>state(self.kernel)
        cdef Squares own, enemy
        cdef int side = frame(self.kernel).side
        cdef int score = self.weights.tempo + score_stones(&self.weights, grid, side, &own)
        score -= score_stones(&self.weights, grid, side ^ 1, &enemy)
        score += score_contact(&self.weights, grid, side, 0, own, enemy)
        score -= score_contact(&self.weights, grid, side ^ 1, 1, enemy, own)
        return clamp(score, MAX_EVALUATION)
