"""Random turns, for a weak player that notices only some. It needs only a kernel, so it serves any game."""

from heterodox.engine.basics cimport END_TURN, NO_MOVE, Move, mix, u64
from heterodox.engine.kernel cimport LOST, Kernel, duplicate, frame, make_in_place, unmake
from heterodox.engine.text cimport KernelText

cdef enum:
    FRACTION_STEPS = 1 << 20


cdef class TurnSampler:
    """Draws turns at the kernel's position, which it leaves as it was."""

    cdef KernelText text
    cdef Kernel kernel
    cdef u64 counter

    def __init__(self, KernelText text, u64 seed, u64 moves_played):
        """The count of moves keeps a fixed seed from repeating its choice whenever a position comes back."""
        self.text, self.kernel = text, text.kernel
        self.counter = mix(mix(seed) + moves_played) ^ frame(self.kernel).key

    cdef int below(self, int bound):
        self.counter += 1
        return mix(self.counter) % bound

    def fraction(self):
        """A random number from 0 up to 1."""
        return self.below(FRACTION_STEPS) / <double>FRACTION_STEPS

    def turn(self, beginnings):
        """The move string of a random turn. If there are any beginnings, it starts with one of them."""
        cdef list parts = list(self.text.read_move(beginnings[self.below(len(beginnings))])) if beginnings else []
        duplicate(self.kernel)
        for part in parts:
            make_in_place(self.kernel, part)
        while (frame(self.kernel).part or not parts) and (part := self.make_any_part()) != NO_MOVE:
            parts.append(part)
        unmake(self.kernel)
        return self.text.write_parts(parts)

    cdef Move make_any_part(self) except? NO_MOVE:
        """In place. There is none when a series ends in stalemate."""
        cdef list parts = self.kernel.parts()
        while parts:
            part = parts.pop(self.below(len(parts)))
            if make_in_place(self.kernel, part):
                return part
        return NO_MOVE

    def wins(self):
        """The move strings of the turns that win at once with a single part."""
        cdef list wins = []
        for part in self.kernel.parts():
            if self.kernel.make(part):
                if self.has_won():
                    wins.append(part)
                unmake(self.kernel)
        return [self.text.write_parts([part]) for part in wins]

    cdef bint has_won(self) except -1:
        """Whether the turn so far wins, if it ends here."""
        cdef bint won = False
        if not frame(self.kernel).part:
            return self.kernel.final_verdict() == LOST
        if END_TURN in self.kernel.parts() and self.kernel.make(END_TURN):
            won = self.kernel.final_verdict() == LOST
            unmake(self.kernel)
        return won
