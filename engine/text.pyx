"""Converts between a kernel and the strings of its game.

It trusts its input: positions and moves must be the strings that the rules layer writes.
"""

from heterodox.engine.basics cimport ALL, WHITE, Move
from heterodox.engine.kernel cimport DRAWN, ONGOING, WON, Kernel, duplicate, frame, make_in_place, unmake


cdef class KernelText:
    def __init__(self, Kernel kernel):
        self.kernel = kernel

    # What each game provides

    cdef read_fields(self, list fields):
        """Write the kernel's state from the fields of a position string, and call its `begin`."""
        raise NotImplementedError

    cdef str part_text(self, Move move):
        """The string of a part that can be played next. An empty one is left out of its turn's."""
        raise NotImplementedError

    # What a game may override

    cdef str join_parts(self, list texts):
        return ",".join([text for text in texts if text])

    cdef tuple read_move(self, str text):
        """The parts of a move string."""
        cdef list parts = []
        duplicate(self.kernel)
        try:
            for part_text in text.split(","):
                parts.append(self.find_part(part_text))
                make_in_place(self.kernel, parts[len(parts) - 1])
            if frame(self.kernel).part and not self.kernel.parts_are_moves:
                parts.append(self.find_part(""))
        finally:
            unmake(self.kernel)
        return tuple(parts)

    # What all games share

    cdef Move find_part(self, str text) except 0:
        cdef int index
        for index in range(self.kernel.generate(ALL, self.kernel.scratch)):
            if self.part_text(self.kernel.scratch[index]) == text:
                return self.kernel.scratch[index]
        raise ValueError(f"the kernel has no move {text}")

    cdef list line_text(self, object parts):
        """The turns of a line of parts that starts at this position. A turn that it leaves unfinished is left out."""
        cdef list turns = [], texts = []
        duplicate(self.kernel)
        for part in parts:
            texts.append(self.part_text(part))
            if not make_in_place(self.kernel, part):
                break
            if frame(self.kernel).part == 0:
                turns.append(self.join_parts(texts))
                texts = []
        unmake(self.kernel)
        return turns

    cdef str move_text(self, tuple parts):
        if self.kernel.parts_are_moves:
            return self.part_text(parts[0])
        return self.line_text(parts)[0]

    def load(self, str position):
        self.kernel.ply = 0
        self.read_fields(position.split())

    def play(self, str text):
        """Play a move of the game for good."""
        for part in self.read_move(text):
            if not self.kernel.make(part):
                self.kernel.ply = 0
                raise ValueError(f"the kernel refuses {text}")
        self.kernel.commit()

    def read_parts(self, str text):
        return self.read_move(text)

    def write_parts(self, parts):
        """The move string of one turn's legal parts, even if the game's end cuts the turn short."""
        cdef list texts = []
        duplicate(self.kernel)
        for part in parts:
            texts.append(self.part_text(part))
            make_in_place(self.kernel, part)
        unmake(self.kernel)
        return self.join_parts(texts)

    def legal_moves(self):
        return [self.move_text(parts) for parts in self.kernel.list_moves()]

    def result(self):
        cdef int verdict = self.kernel.final_verdict()
        if verdict == ONGOING:
            return "*"
        if verdict == DRAWN:
            return "1/2-1/2"
        return "1-0" if (verdict == WON) == (frame(self.kernel).side == WHITE) else "0-1"
