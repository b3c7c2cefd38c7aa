"""Counting the lines of legal moves, with the generator that the search uses."""

from libc.stdlib cimport free, malloc

from heterodox.engine.basics cimport ALL, MAX_PLY, Move, u64
from heterodox.engine.kernel cimport Kernel, ends_move, frame, is_decided, unmake
from heterodox.engine.search.control cimport Control
from heterodox.engine.text cimport KernelText


cdef class Perft:
    cdef Kernel kernel
    cdef KernelText text
    cdef Control control
    cdef Move* moves

    def __init__(self, KernelText text):
        self.text = text
        self.kernel = text.kernel
        self.moves = <Move*>malloc(sizeof(Move) * MAX_PLY * self.kernel.max_moves)
        if self.moves == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.moves)

    def run(self, int depth, Control control, report):
        cdef u64 count
        if not 0 <= self.kernel.max_parts * depth <= MAX_PLY:
            raise ValueError("the depth is out of range")
        if depth == 0:
            return 1
        self.control = control
        total = 0
        for parts in self.kernel.list_moves():
            for part in parts:
                self.kernel.make(part)
            with nogil:
                count = self.count(depth - 1, self.moves) if depth > 1 else 1
            self.kernel.ply = 0
            if control.halted:
                return None
            report(self.text.move_text(parts), count)
            total += count
        return total

    cdef u64 count(self, int depth, Move* moves) noexcept nogil:
        if is_decided(frame(self.kernel)) or self.control.halted:
            return 0
        cdef int index, length = self.kernel.generate(ALL, moves)
        cdef u64 total = 0
        if depth == 1 and self.kernel.all_legal:
            return length
        for index in range(length):
            if self.kernel.make(moves[index]):
                if not ends_move(self.kernel):
                    total += self.count(depth, moves + length)
                else:
                    total += self.count(depth - 1, moves + length) if depth > 1 else 1
                unmake(self.kernel)
        return total
