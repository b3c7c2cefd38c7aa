"""What lets the solver get through Rambo Walls' ten thousand turns a position."""

from libc.string cimport memset

from heterodox.engine.basics cimport NOISY, Move, mix, u64
from heterodox.engine.games.rambo.board cimport NOWHERE, OFF, ROW, SIZE, side_point
from heterodox.engine.games.rambo.moves cimport (
    JEEP, MAX_STEPS, ROPE, WIN, Focus, Path, Race, find_win, generate_actions, has_power, list_steps, part
)
from heterodox.engine.kernel cimport Frame, frame, state
from heterodox.engine.proof.prover cimport NO_WIN, UNSETTLED, Prover, attacks
from heterodox.engine.proof.table cimport digest_words
from heterodox.engine.wide cimport add

cdef enum:
    # A step gains a row, or two if it jumps the other pawn. That pawn is then behind, so only one step of a turn can.
    ROWS_PER_TURN = 3


cdef inline void focus_on_cell(Focus* focus, int cell) noexcept nogil:
    cdef int heading
    add(&focus.obstacles, cell)
    for heading in range(4):
        add(&focus.walls[heading & 1], side_point(cell, heading))


cdef bint focus_on_answers(Focus* focus, const Race* race, int side) noexcept nogil:
    """If the opponent could win now: the actions on the cells of that way to win, and on their sides.

    Whether its steps are legal depends on nothing else but where the mover stands, and rides are never left out.
    """
    cdef Path movement, jeep
    cdef Path steps[MAX_STEPS + 1]
    cdef int direction, index, step, cell = race.pawns[side ^ 1]
    if not find_win(race, side ^ 1, &movement, &jeep):
        return False
    memset(focus, 0, sizeof(Focus))
    focus_on_cell(focus, cell)
    focus_on_cell(focus, race.pawns[side])
    for step in range(2):
        for index in range(list_steps(race, side ^ 1, cell, steps)):
            if steps[index].steps[0] == movement.steps[step] and steps[index].end != OFF:
                cell = steps[index].end
                focus_on_cell(focus, cell)
    for direction in range(2):
        focus.large_walls[direction] = focus.grenades[direction] = focus.walls[direction]
    return True


cdef class RamboProver(Prover):
    cdef u64 digest(self) noexcept nogil:
        """Where the pawn came from matters only in mid-turn."""
        cdef Race race = (<Race*>state(self.kernel))[0]
        cdef const Frame* now = frame(self.kernel)
        race.origin = race.origin if now.part else NOWHERE
        return digest_words(&race, sizeof(Race) // sizeof(u64)) + mix(now.side)

    cdef int foresee(self, int turns) noexcept nogil:
        cdef const Race* race = <Race*>state(self.kernel)
        cdef Path movement, jeep
        cdef bint moved = attacks(self) and frame(self.kernel).part
        cdef int side = self.attacker, row = race.pawns[side] // ROW
        cdef int rides = has_power(race, side, JEEP) + has_power(race, side, ROPE)
        # A jeep may make the jump in a turn whose movement didn't.
        if (SIZE - row if side else row + 1) > ROWS_PER_TURN * (turns - moved) + rides + moved:
            return NO_WIN
        if not attacks(self):
            return UNSETTLED
        if not moved and find_win(race, side, &movement, &jeep):
            self.line[0], self.length = part(WIN, 0, 0), 1
            return 1
        return NO_WIN if turns == 1 else UNSETTLED

    cdef int list_parts(self, int stage, Move* moves) noexcept nogil:
        cdef const Race* race = <Race*>state(self.kernel)
        cdef const Frame* now = frame(self.kernel)
        cdef Focus focus
        if now.part == 0 or stage == NOISY or not focus_on_answers(&focus, race, now.side):
            return self.kernel.generate(stage, moves)
        self.omitted = True
        return generate_actions(race, now.side, &focus, moves)
