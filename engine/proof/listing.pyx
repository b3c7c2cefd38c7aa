"""Lists the turns of a position, or those that win: one for each position reached, and a count of all move orders."""

from heterodox.engine.basics cimport u64
from heterodox.engine.kernel cimport frame
from heterodox.engine.proof.depth_first cimport search_depth_first
from heterodox.engine.proof.proof_numbers cimport search_forcing
from heterodox.engine.proof.prover cimport MAX_HEIGHT, NO_WIN, UNSETTLED, Prover, enter, leave

cdef enum:
    # These bound the memory.
    MOST_MIDWAY = 1_000_000  # positions in mid-turn
    MOST_PARTS_KEPT = 1_000_000  # in all the turns that are listed


cdef class Listing:
    cdef Prover prover
    cdef int turns
    cdef int most_parts
    cdef int wanted
    cdef int parts_kept
    cdef u64 budget
    cdef list parts
    cdef dict midway
    cdef readonly dict endings
    cdef readonly object count
    cdef readonly bint unsettled  # a larger budget might find more
    cdef readonly bint cut_short

    def __init__(self, Prover prover, int turns, int wanted, u64 budget=0, int most_parts=MAX_HEIGHT):
        """Turns that win within `turns`, or all if that is 0. `endings` gets up to `wanted` pairs of the turns that
        a win takes and the parts. `budget` is the nodes for each position after a turn.
        """
        self.prover, self.turns, self.wanted, self.budget = prover, turns, wanted, budget if turns > 1 else 0
        self.most_parts, self.parts, self.midway, self.endings = most_parts, [], {}, {}
        prover.wants_all = turns == 1
        prover.last_height = prover.height + most_parts if turns == 1 else MAX_HEIGHT
        try:
            self.count = self.visit(frame(prover.kernel).side)
        finally:
            prover.wants_all, prover.last_height = False, MAX_HEIGHT

    cdef object visit(self, int mover):
        """The number of ways to finish the turn from the prover's position that are wanted."""
        if frame(self.prover.kernel).side != mover:
            return self.end_turn()
        if len(self.parts) == self.most_parts:
            return 0
        if self.turns and self.settle(self.turns, False) == NO_WIN:
            return 0
        identity = self.prover.identity
        if identity in self.midway:
            return self.midway[identity]
        self.cut_short |= len(self.midway) >= MOST_MIDWAY or self.prover.height >= self.prover.max_height
        count = 0
        for part in self.ordered_parts():
            self.cut_short |= self.prover.is_spent
            if self.cut_short:
                break
            if enter(self.prover, part):
                self.parts.append(part)
                count += self.visit(mover)
                self.parts.pop()
                leave(self.prover)
        self.midway[identity] = count
        return count

    cdef list ordered_parts(self):
        cdef list parts = self.prover.kernel.parts()
        return parts[::-1] if self.prover.helper_number % 2 else parts

    cdef int end_turn(self) except -1:
        cdef int result = self.settle(self.turns - 1, True) if self.turns else 0
        if result < 0:
            self.unsettled |= result == UNSETTLED
            return 0
        reached = self.prover.identity, frame(self.prover.kernel).clock
        known = self.endings.get(reached)
        self.parts_kept += len(self.parts) if known is None else 0
        if known is None and (len(self.endings) == self.wanted or self.parts_kept > MOST_PARTS_KEPT):
            self.cut_short = True
            return 0
        if known is None or len(self.parts) < len(known[1]):
            self.endings[reached] = result + 1, tuple(self.parts)
        return 1

    cdef int settle(self, int turns, bint insist) noexcept:
        cdef int result
        with nogil:
            self.prover.allow(self.budget)
            result = search_depth_first(self.prover, turns, self.prover.branches)
            if result == UNSETTLED and insist:
                self.prover.allow(self.budget)
                result = search_forcing(self.prover, turns)
        return result
