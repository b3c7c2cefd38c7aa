"""Plays random moves in a kernel until its game ends."""

from libc.stdlib cimport free, malloc

from heterodox.engine.basics cimport ALL, Move, mix, u64
from heterodox.engine.kernel cimport ONGOING, Kernel, ends_move, frame, unmake
from heterodox.engine.text cimport KernelText


cdef class RandomPlayer:
    """Each legal move is equally likely.

    The candidates are the moves whose last part is generated but not tried. They are counted, one is drawn, and another
    is drawn if it is illegal. That is much quicker than making them all.
    """

    cdef KernelText text
    cdef Kernel kernel
    cdef Move* moves
    cdef u64 counter

    def __init__(self, KernelText text, u64 seed):
        self.text, self.kernel, self.counter = text, text.kernel, mix(seed)
        self.moves = <Move*>malloc(sizeof(Move) * self.kernel.max_parts * self.kernel.max_moves)
        if self.moves == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.moves)

    def play_turn(self):
        """Play a turn, or as much of it as comes before the game's end, and return its move string. None after that."""
        cdef list texts = []
        while self.kernel.final_verdict() == ONGOING:
            texts.append(self.play_move())
            if frame(self.kernel).part == 0:
                break
        return ",".join(texts) or None

    cdef str play_move(self):
        cdef u64 total = self.count(1, self.moves)
        cdef tuple parts = ()
        while not parts:
            self.counter += 1
            parts = self.find(mix(self.counter) % total, 1, self.moves)
        cdef str text = self.text.move_text(parts)
        for part in parts:
            self.kernel.make(part)
        self.kernel.commit()
        return text

    cdef bint is_last(self, int part_number) noexcept:
        return part_number == self.kernel.max_parts or self.kernel.parts_are_moves

    cdef u64 count(self, int part_number, Move* moves) noexcept:
        """The candidates that begin with the parts made so far."""
        cdef int index, length = self.kernel.generate(ALL, moves)
        cdef u64 total = 0
        if self.is_last(part_number):
            return length
        for index in range(length):
            total += self.count_after(moves[index], part_number, moves + length)
        return total

    cdef u64 count_after(self, Move part, int part_number, Move* moves) noexcept:
        if not self.kernel.make(part):
            return 0
        cdef u64 total = 1 if ends_move(self.kernel) else self.count(part_number + 1, moves)
        unmake(self.kernel)
        return total

    cdef tuple find(self, u64 rank, int part_number, Move* moves):
        """The remaining parts of the candidate with this rank, or none if it is illegal."""
        cdef int index = 0, length = self.kernel.generate(ALL, moves)
        cdef u64 below
        cdef tuple parts
        if self.is_last(part_number):
            index = rank
        else:
            while rank >= (below := self.count_after(moves[index], part_number, moves + length)):
                rank -= below
                index += 1
        if not self.kernel.make(moves[index]):
            return ()
        if ends_move(self.kernel):
            parts = (moves[index],)
        else:
            parts = self.find(rank, part_number + 1, moves + length)
            parts = (moves[index], *parts) if parts else ()
        unmake(self.kernel)
        return parts
