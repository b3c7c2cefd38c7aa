"""The kernel of Rambo Walls. A turn is two parts, a movement and an action, unless it wins."""

from heterodox.engine.basics cimport END_TURN, NOISY, QUIET, Move, mix, u64
from heterodox.engine.games.rambo.board cimport NOWHERE, OFF, SIZE, Shapes, shapes_of
from heterodox.engine.games.rambo.moves cimport (
    MAX_RAMBO_PARTS, MOVEMENT, PIVOT, WIN, Focus, Path, Race, act, find_win, generate_actions, generate_movements,
    kind_of, part, point_of
)
from heterodox.engine.kernel cimport (
    LOST, NO_CLOCK, WON, Frame, Kernel, continue_turn, end_turn, frame, next_state, state
)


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


cdef inline void focus_on_everything(Focus* focus, const Shapes* shapes) noexcept nogil:
    cdef int direction
    focus.obstacles = shapes.cells
    for direction in range(2):
        focus.walls[direction] = focus.large_walls[direction] = shapes.inner_units[direction]
        focus.grenades[direction] = focus.archways[direction] = shapes.inner_units[direction]


cdef class RamboKernel(Kernel):
    cdef readonly int margin

    def __init__(self, rules):
        self.margin = (SIZE - rules.size) // 2
        self.allocate(sizeof(Race), MAX_RAMBO_PARTS)
        self.clock_limit = NO_CLOCK
        self.max_parts = 2

    cdef int generate(self, int stage, Move* moves) noexcept nogil:
        """Only a win is noisy."""
        cdef Race* race = <Race*>state(self)
        cdef int count = 0, side = frame(self).side
        cdef Path movement, jeep
        cdef Focus focus
        if frame(self).part == 0:
            if stage & NOISY and find_win(race, side, &movement, &jeep):
                moves[0] = part(WIN, 0, 0)
                count = 1
            return count + generate_movements(race, side, moves + count) if stage & QUIET else count
        if stage == NOISY:
            return 0
        focus_on_everything(&focus, shapes_of(&race.walls))
        return generate_actions(race, side, &focus, moves)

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

    cdef void make_null(self) noexcept nogil:
        cdef Race* race = <Race*>next_state(self, sizeof(Race))
        judge(end_turn(self, key_of(race, frame(self).side ^ 1), True), race)

    cdef void judge_start(self) noexcept nogil:
        frame(self).key = key_of(<Race*>state(self), frame(self).side)
        judge(frame(self), <Race*>state(self))
