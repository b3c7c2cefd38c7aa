"""Which of a Rambo turn's thousand or so actions are worth searching."""

from libc.string cimport memset

from heterodox.engine.basics cimport BLACK, NOISY, WHITE, Move, u64
from heterodox.engine.games.rambo.board cimport (
    CELLS, OFF, is_walled, neighbour, route_length, rows_to_goal, side_point, trace_route
)
from heterodox.engine.games.rambo.moves cimport (
    MOVEMENT, WALL, WIN, Focus, Path, Race, find_win, generate_actions, kind_of, point_of
)
from heterodox.engine.games.rambo.threats cimport focus_on_threat
from heterodox.engine.kernel cimport Frame, frame, state
from heterodox.engine.search.heuristics cimport OMITS_LOSSES, OMITS_NOTHING, OMITS_UNLIKELY, Heuristics
from heterodox.engine.wide cimport add

cdef enum:
    # How many cells of a route the search considers actions along.
    WALL_RANGE = 14
    POWER_RANGE = 4
    GUARD_RANGE = 3
    ROWS_IN_TWO_TURNS = 9  # four steps, two rides by jeep or rope, and three jumps

    # For ordering moves.
    WIN_SCORE = 20000
    STEP_SCORE = -8000  # each step of the route that is left
    POWER_SCORE = -500


cdef void focus_on_routes(Focus* focus, const Race* race, int side) noexcept nogil:
    """Actions that cut the opponent's shortest route, or that guard or shorten the mover's."""
    cdef int cells[CELLS + 1]
    cdef int index, heading, point, length, target
    memset(focus, 0, sizeof(Focus))

    length = trace_route(&race.walls, side ^ 1, race.pawns[side ^ 1], cells)
    for index in range(min(length - 1, <int>WALL_RANGE)):
        for heading in range(4):
            if neighbour(&race.walls, side ^ 1, cells[index], heading) == cells[index + 1]:
                point = side_point(cells[index], heading)
                add(&focus.walls[heading & 1], point)
                if index < POWER_RANGE:
                    add(&focus.large_walls[heading & 1], point)
                    add(&focus.obstacles, cells[index + 1])

    length = trace_route(&race.walls, side, race.pawns[side], cells)
    cells[length] = OFF
    for index in range(min(length, <int>POWER_RANGE)):
        for heading in range(4):
            point, target = side_point(cells[index], heading), neighbour(&race.walls, side, cells[index], heading)
            if is_walled(&race.walls, cells[index], heading):
                add(&focus.grenades[heading & 1], point)
            elif target == cells[index + 1]:
                add(&focus.archways[heading & 1], point)
            elif index < GUARD_RANGE and (index == 0 or target != cells[index - 1]):
                add(&focus.walls[heading & 1], point)


cdef class RamboHeuristics(Heuristics):
    cdef bint allows_null_move(self) noexcept nogil:
        return True

    cdef int generate_candidates(self, int stage, Move* moves) noexcept nogil:
        """Every movement, and the actions in focus."""
        cdef const Race* race = <Race*>state(self.kernel)
        cdef const Frame* now = frame(self.kernel)
        cdef Focus focus
        if now.part == 0 or stage == NOISY:
            return self.kernel.generate(stage, moves)
        if not (now.checked and focus_on_threat(&focus, race, now.side)):
            focus_on_routes(&focus, race, now.side)
        return generate_actions(race, now.side, &focus, moves)

    cdef int omissions(self) noexcept nogil:
        cdef const Frame* now = frame(self.kernel)
        cdef Path movement, jeep
        if now.part == 0:
            return OMITS_NOTHING
        if now.checked and find_win(<Race*>state(self.kernel), now.side ^ 1, &movement, &jeep):
            return OMITS_LOSSES
        return OMITS_UNLIKELY

    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil:
        cdef Race* race = <Race*>state(self.kernel)
        cdef int index, kind
        for index in range(count):
            kind = kind_of(moves[index])
            if kind == WIN:
                scores[index] = WIN_SCORE
            elif kind == MOVEMENT:
                scores[index] = STEP_SCORE * route_length(&race.walls, frame(self.kernel).side, point_of(moves[index]))
            else:
                scores[index] = 0 if kind == WALL else POWER_SCORE

    cdef void structure_keys(self, u64* keys) noexcept nogil:
        """The powers, and where each pawn stands."""
        cdef const Race* race = <Race*>state(self.kernel)
        keys[0], keys[1] = race.pawns[WHITE], race.pawns[BLACK]
        keys[2] = race.powers[WHITE] << 8 | race.powers[BLACK]

    cdef bint may_win_in_two(self) noexcept nogil:
        cdef const Race* race = <Race*>state(self.kernel)
        cdef int side = frame(self.kernel).side
        return rows_to_goal(&race.walls, side, race.pawns[side]) <= ROWS_IN_TWO_TURNS
