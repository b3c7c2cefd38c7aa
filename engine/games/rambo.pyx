"""The kernel of Rambo Walls. A turn is two parts, a movement and an action, unless it wins."""

from heterodox.engine.basics cimport (
    ALL, BLACK, END_TURN, MAX_EVALUATION, NOISY, QUIET, WHITE, Move, clamp, i64, mix, u64
)
from heterodox.engine.games.rambo_board cimport NOWHERE, OFF, ROW, SIZE, route_length, route_length_over_one_wall
from heterodox.engine.games.rambo_focus cimport focus_on_everything, focus_on_routes, focus_on_threat
from heterodox.engine.games.rambo_moves cimport (
    GRENADE, MAX_RAMBO_PARTS, MOVEMENT, PIVOT, ROPE, WALL, WIN, Focus, Path, Race, act, find_win,
    generate_actions, generate_movements, has_power, kind_of, part, point_of
)
from heterodox.engine.games.rambo_text cimport read_parts, read_race, write_part
from heterodox.engine.kernel cimport LOST, WON, Frame, Kernel, continue_turn, end_turn, frame, next_state, state
from heterodox.engine.weights.store cimport store_weights

cdef enum:
    WIN_RANK = 20000

cdef struct Weights:
    i64 step  # of the shortest route
    i64 near_goal[8]  # by the length of a short route
    i64 rows_left
    i64 powers[8]
    i64 shortcut[3]  # a step saved by crossing one wall, by how many of the rope and the grenade are left
    i64 tempo


cdef inline u64 key_of(const Race* race, int side) noexcept nogil:
    cdef u64 rest = 4 + 2 * side + race.one_step
    cdef int owner
    for owner in range(2):
        rest = rest << 24 | race.pawns[owner] << 16 | (race.pivots[owner] & 255) << 8 | race.powers[owner]
    return race.key ^ mix(rest)


cdef inline void judge(Frame* now, const Race* race) noexcept nogil:
    cdef Path movement, jeep
    if race.pawns[now.side] == OFF:
        now.verdict = WON
    elif race.pawns[now.side ^ 1] == OFF:
        now.verdict = LOST
    else:
        now.checked = find_win(race, now.side ^ 1, &movement, &jeep)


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


cdef class RamboKernel(Kernel):
    cdef Weights weights

    def __init__(self):
        self.allocate(sizeof(Race), MAX_RAMBO_PARTS, "rambo")
        self.clock_limit = 1 << 30
        self.expected_turns = 16
        self.swing = 160

    cdef set_weights(self, dict weights):
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef read_fields(self, list fields):
        cdef Race* race = <Race*>state(self)
        cdef int side = WHITE if fields[2] == "w" else BLACK
        read_race(race, fields)
        self.begin(side, 0, key_of(race, side))
        judge(frame(self), race)

    cdef str part_text(self, Move move):
        return write_part(<Race*>state(self), frame(self).side, move)

    cdef tuple read_turn(self, str text):
        return read_parts(<Race*>state(self), frame(self).side, text)

    cdef bint prunes(self) noexcept nogil:
        return frame(self).mid

    cdef bint omits_only_losses(self) noexcept nogil:
        cdef Path movement, jeep
        return frame(self).checked and find_win(<Race*>state(self), frame(self).side ^ 1, &movement, &jeep)

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        """Only a win is noisy."""
        cdef Race* race = <Race*>state(self)
        cdef int count = 0, side = frame(self).side
        cdef Path movement, jeep
        cdef Focus focus
        if not frame(self).mid:
            if stage & NOISY and find_win(race, side, &movement, &jeep):
                moves[0] = part(WIN, 0, 0)
                count = 1
            return count + generate_movements(race, side, moves + count) if stage & QUIET else count
        if stage == NOISY:
            return 0
        if stage == ALL:
            focus_on_everything(&focus)
        elif not (frame(self).checked and focus_on_threat(&focus, race, side)):
            focus_on_routes(&focus, race, side)
        return generate_actions(race, side, &focus, moves)

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        cdef Race* race = <Race*>state(self)
        cdef int index, kind
        for index in range(count):
            kind = kind_of(moves[index])
            if kind == WIN:
                ranks[index] = WIN_RANK
            elif kind == MOVEMENT:
                ranks[index] = -8000 * route_length(&race.walls, frame(self).side, point_of(moves[index]))
            else:
                ranks[index] = 0 if kind == WALL else -500

    cdef bint make(self, Move move) noexcept nogil:
        cdef Race* race = <Race*>next_state(self, sizeof(Race))
        cdef int side = frame(self).side, kind = kind_of(move)
        cdef bint reversible = move == END_TURN or (kind == PIVOT and race.pivots[side] != NOWHERE)
        if kind == MOVEMENT:
            race.origin, race.pawns[side] = race.pawns[side], point_of(move)
            continue_turn(self, key_of(race, side) ^ mix(~<u64>race.origin))
            return True
        if kind == WIN:
            race.pawns[side] = OFF
        elif not act(race, side, move):
            return False
        race.one_step = False
        judge(end_turn(self, key_of(race, side ^ 1), not reversible), race)
        return True

    cdef bint make_pass(self) noexcept nogil:
        cdef Race* race = <Race*>next_state(self, sizeof(Race))
        judge(end_turn(self, key_of(race, frame(self).side ^ 1), True), race)
        return True

    cdef int evaluate(self) noexcept nogil:
        cdef Race* race = <Race*>state(self)
        cdef int side = frame(self).side
        cdef int score = score_side(&self.weights, race, side) - score_side(&self.weights, race, side ^ 1)
        return clamp(score + self.weights.tempo, MAX_EVALUATION)
