"""The evaluation of Rambo Walls."""

from heterodox.engine.basics cimport MAX_EVALUATION, clamp, i64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.evaluation.store cimport store_weights
from heterodox.engine.games.rambo.board cimport ROW, SIZE, route_length, route_length_over_one_wall
from heterodox.engine.games.rambo.moves cimport GRENADE, ROPE, Race, has_power
from heterodox.engine.kernel cimport frame, state

cdef struct Weights:
    i64 step  # of the shortest route
    i64 near_goal[8]  # by the length of a short route
    i64 rows_left
    i64 powers[8]
    i64 shortcut[3]  # a step saved by crossing one wall, by how many of the rope and the grenade are left
    i64 tempo


cdef int score_side(const Weights* weights, const Race* race, int side) noexcept nogil:
    cdef int cell = race.pawns[side], power
    cdef int length = route_length(&race.walls, side, cell), rows = SIZE - cell // ROW if side else cell // ROW + 1
    cdef int crossings = has_power(race, side, ROPE) + has_power(race, side, GRENADE)
    cdef int score = weights.step * length + weights.near_goal[min(length, 8) - 1] + weights.rows_left * rows
    if crossings and length > rows:
        score += weights.shortcut[crossings] * (length - route_length_over_one_wall(&race.walls, side, cell))
    for power in range(8):
        score += weights.powers[power] * has_power(race, side, power)
    return score


cdef class RamboEvaluator(Evaluator):
    cdef Weights weights

    cdef set_weights(self, dict weights):
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef int evaluate(self) noexcept nogil:
        cdef Race* race = <Race*>state(self.kernel)
        cdef int side = frame(self.kernel).side
        cdef int score = score_side(&self.weights, race, side) - score_side(&self.weights, race, side ^ 1)
        return clamp(score + self.weights.tempo, MAX_EVALUATION)
