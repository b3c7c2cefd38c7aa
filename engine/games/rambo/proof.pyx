"""What lets the solver get through Rambo Walls' ten thousand turns a position.

Its shortcuts hold for any size and any powers. They rest on what no key changes: a turn is two steps and one action.
"""

from heterodox.engine.basics cimport NOISY, Move, mix, u64
from heterodox.engine.games.rambo.board cimport ACROSS, DOWN, NOWHERE, Points, back, empty_units, rows_to_goal
from heterodox.engine.games.rambo.moves cimport (
    JEEP, MAX_MOVEMENTS, ROPE, WALL, WIN, Focus, Path, Race, act, copies_of, find_win, generate_actions,
    generate_movements, part, point_of
)
from heterodox.engine.games.rambo.threats cimport focus_on_threat
from heterodox.engine.kernel cimport Frame, frame, state
from heterodox.engine.proof.prover cimport NO_WIN, UNSETTLED, Prover, attacks
from heterodox.engine.proof.table cimport digest_words
from heterodox.engine.wide cimport both, pop_square, without

cdef enum:
    # A step gains a row, or two if it jumps the other pawn. That pawn is then behind, so only one step of a turn can.
    ROWS_PER_TURN = 3


cdef bint can_wait(const Race* now, int side) noexcept nogil:
    """Whether one simple turn, a movement and the first wall that fits, leaves the opponent no win at once."""
    cdef Move movements[MAX_MOVEMENTS]
    cdef Path movement, jeep
    cdef Race race = now[0]
    cdef Points room = empty_units(&race.walls, ACROSS)
    cdef Points starts = both(room, back(without(room, race.walls.joints[DOWN]), ACROSS))
    cdef int point = pop_square(&starts)
    if point == NOWHERE or generate_movements(now, side, movements) == 0:
        return False
    race.pawns[side], race.one_step = point_of(movements[0]), False
    return act(&race, side, part(WALL, point, ACROSS)) and not find_win(&race, side ^ 1, &movement, &jeep)


cdef class RamboProver(Prover):
    cdef u64 digest(self) noexcept nogil:
        """Where the pawn came from matters only in mid-turn."""
        cdef Race race = (<Race*>state(self.kernel))[0]
        cdef const Frame* now = frame(self.kernel)
        race.origin = race.origin if now.part else NOWHERE
        return digest_words(&race, sizeof(Race) // sizeof(u64)) + mix(now.side)

    cdef int static_solve(self, int turns) noexcept nogil:
        cdef const Race* race = <Race*>state(self.kernel)
        cdef Path movement, jeep
        cdef bint may_wait, moved = attacks(self) and frame(self.kernel).part
        cdef int side = self.attacker
        cdef int rides = copies_of(race, side, JEEP) + copies_of(race, side, ROPE)
        # A jeep may make the jump in a turn whose movement didn't.
        if rows_to_goal(&race.walls, side, race.pawns[side]) > ROWS_PER_TURN * (turns - moved) + rides + moved:
            return NO_WIN
        if not attacks(self):
            may_wait = turns == 1 and frame(self.kernel).part == 0 and not frame(self.kernel).checked
            return NO_WIN if may_wait and can_wait(race, side ^ 1) else UNSETTLED
        if not moved and find_win(race, side, &movement, &jeep):
            self.line[0], self.length = part(WIN, 0, 0), 1
            return 1
        return NO_WIN if turns == 1 else UNSETTLED

    cdef int list_parts(self, int stage, Move* moves) noexcept nogil:
        cdef const Race* race = <Race*>state(self.kernel)
        cdef const Frame* now = frame(self.kernel)
        cdef Focus focus
        if now.part == 0 or stage == NOISY or not focus_on_threat(&focus, race, now.side):
            return self.kernel.generate(stage, moves)
        self.omitted = True
        return generate_actions(race, now.side, &focus, moves)
