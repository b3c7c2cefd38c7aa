"""The kernel of Flag Grid. A move is its origin, plus its target times 128."""

from libc.string cimport memset

from heterodox.engine.basics cimport BLACK, MAX_EVALUATION, NOISY, QUIET, WHITE, Move, clamp, i64, mix, u64
from heterodox.engine.games.flaggrid_board cimport (
    GEOMETRY, NOBODY, SQUARES, Grid, Squares, any_of, both, either, has, pop_square, reach_of, size_of, without
)
from heterodox.engine.kernel cimport LOST, WON, Frame, Kernel, end_turn, frame, next_state, state
from heterodox.engine.weights.store cimport store_weights

cdef enum:
    # For ordering moves.
    STONE_RANK = 250
    FLAG_RANK = 300
    HOME_RANK = 20000

cdef list NAMES = [file + rank for rank in "123456789" for file in "abcdefghi"]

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


cdef inline void toggle(Grid* grid, int side, int square, int change) noexcept nogil:
    grid.stones[side].low ^= GEOMETRY.only[square].low
    grid.stones[side].high ^= GEOMETRY.only[square].high
    grid.in_row[square // 9] += change
    grid.in_column[square % 9] += change
    grid.key ^= mix(2 * square + side)


cdef inline u64 key_of(const Grid* grid, int side) noexcept nogil:
    return grid.key ^ mix(256 + 2 * grid.flag + side)


cdef inline Squares home_targets(const Grid* grid, int side) noexcept nogil:
    """The bases that the side's carrier can move to."""
    if grid.carrier != side or not any_of(both(GEOMETRY.lines[grid.flag], GEOMETRY.bases[side])):
        return Squares(0, 0)
    return without(both(reach_of(grid, side, grid.flag), GEOMETRY.bases[side]), grid.stones[side])


cdef inline void judge(Frame* now, const Grid* grid) noexcept nogil:
    if grid.carrier != NOBODY and has(GEOMETRY.bases[grid.carrier], grid.flag):
        now.verdict = WON if grid.carrier == now.side else LOST
    elif not any_of(grid.stones[now.side]):
        now.verdict = LOST
    else:
        now.checked = any_of(home_targets(grid, now.side ^ 1))


cdef inline int nearer_base(int side, int square) noexcept nogil:
    cdef int first = 0 if side else 8
    return first if GEOMETRY.distances[square][first] <= GEOMETRY.distances[square][80 - first] else 80 - first


cdef int score_stones(const Weights* weights, const Grid* grid, int side, Squares* reach) noexcept nogil:
    """Also finds the squares that the side attacks or defends."""
    cdef Squares own, stones = grid.stones[side]
    cdef int square, count = size_of(stones)
    cdef int score = weights.stones[min(count, 6)] + max(0, count - 6) * (weights.stones[6] - weights.stones[5])
    reach[0] = Squares(0, 0)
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
        return score + weights.flag_in_reach[role] * has(reach, grid.flag)
    if grid.carrier != side:
        return score
    base = nearer_base(side, grid.flag)
    return score + (
        weights.carrier[GEOMETRY.distances[grid.flag][base]]
        + weights.carrier_on_line * any_of(both(GEOMETRY.lines[grid.flag], GEOMETRY.bases[side]))
        + weights.carrier_attacked[role] * has(enemy_reach, grid.flag)
        + weights.carrier_defended * has(reach, grid.flag)
        + weights.base_guarded * has(grid.stones[side ^ 1], base)
    )


cdef class FlagGridKernel(Kernel):
    cdef Weights weights

    def __init__(self):
        self.allocate(sizeof(Grid), SQUARES * 16, "flaggrid")  # a stone has two distances in eight directions
        self.all_legal = True
        self.expected_turns = 20
        self.swing = 110

    cdef set_weights(self, dict weights):
        store_weights(weights, self.weights, &self.weights, sizeof(Weights))

    cdef read_fields(self, list fields):
        cdef Grid* grid = <Grid*>state(self)
        cdef int square = 0, side = WHITE if fields[1] == "w" else BLACK
        memset(grid, 0, sizeof(Grid))
        for symbol in fields[0].replace("/", ""):
            if symbol in "xXoO":
                toggle(grid, symbol in "oO", square, 1)
            if symbol in "FXO":
                grid.flag, grid.carrier = square, "XO".find(symbol)
            square += int(symbol) if symbol.isdigit() else 1
        self.begin(side, fields[2], key_of(grid, side))
        judge(frame(self), grid)

    cdef str part_text(self, Move move):
        return NAMES[move & 127] + NAMES[move >> 7]

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        """Captures, taking the flag and bringing it home are noisy."""
        cdef Grid* grid = <Grid*>state(self)
        cdef int origin, count = 0, side = frame(self).side
        cdef Squares stones = grid.stones[side], targets, noisy
        cdef Squares prey = either(grid.stones[side ^ 1], GEOMETRY.only[grid.flag])
        while any_of(stones):
            origin = pop_square(&stones)
            targets = without(reach_of(grid, side, origin), grid.stones[side])
            noisy = either(prey, GEOMETRY.bases[side]) if origin == grid.flag else prey
            if stage == NOISY:
                targets = both(targets, noisy)
            elif stage == QUIET:
                targets = without(targets, noisy)
            while any_of(targets):
                moves[count] = origin | pop_square(&targets) << 7
                count += 1
        return count

    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil:
        cdef Grid* grid = <Grid*>state(self)
        cdef int index, origin, target, side = frame(self).side
        for index in range(count):
            origin, target = moves[index] & 127, moves[index] >> 7
            if stage != NOISY:
                ranks[index] = 0
            elif (origin == grid.flag or target == grid.flag) and has(GEOMETRY.bases[side], target):
                ranks[index] = HOME_RANK
            else:
                ranks[index] = STONE_RANK * has(grid.stones[side ^ 1], target) + FLAG_RANK * (target == grid.flag)

    cdef bint make(self, Move move) noexcept nogil:
        cdef Grid* grid = <Grid*>next_state(self, sizeof(Grid))
        cdef int origin = move & 127, target = move >> 7, side = frame(self).side
        cdef bint captures = has(grid.stones[side ^ 1], target), takes_flag = target == grid.flag
        toggle(grid, side, origin, -1)
        if captures:
            toggle(grid, side ^ 1, target, -1)
        toggle(grid, side, target, 1)
        if takes_flag or origin == grid.flag:
            grid.flag, grid.carrier = target, side
        judge(end_turn(self, key_of(grid, side ^ 1), captures or takes_flag), grid)
        return True

    cdef bint loses_without_moves(self) noexcept nogil:
        return True

    cdef bint make_pass(self) noexcept nogil:
        cdef int side = frame(self).side
        if size_of((<Grid*>state(self)).stones[side]) < 3:
            return False
        cdef Grid* grid = <Grid*>next_state(self, sizeof(Grid))
        judge(end_turn(self, key_of(grid, side ^ 1), True), grid)
        return True

    cdef int evaluate(self) noexcept nogil:
        cdef Grid* grid = <Grid*>state(self)
        cdef Squares own, enemy
        cdef int side = frame(self).side
        cdef int score = self.weights.tempo + score_stones(&self.weights, grid, side, &own)
        score -= score_stones(&self.weights, grid, side ^ 1, &enemy)
        score += score_contact(&self.weights, grid, side, 0, own, enemy)
        score -= score_contact(&self.weights, grid, side ^ 1, 1, enemy, own)
        return clamp(score, MAX_EVALUATION)
