"""Counting the lines of legal moves, with the generator that the search uses."""

from libc.stdlib cimport free, malloc

from heterodox.engine.basics cimport ALL, MAX_PLY, Move, u64
from heterodox.engine.kernel cimport LOST, WON, Kernel, frame, unmake
from heterodox.engine.search.control cimport Control


cdef class Perft:
    cdef Kernel kernel
    cdef Control control
    cdef Move* moves

    def __init__(self, Kernel kernel):
        self.kernel = kernel
        self.moves = <Move*>malloc(sizeof(Move) * MAX_PLY * kernel.max_moves)
        if self.moves == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.moves)

    def run(self, int depth, Control control, report):
        cdef Move line[2]
        cdef u64 count
        if not 0 <= 2 * depth <= MAX_PLY:
            raise ValueError("the depth is out of range")
        if depth == 0:
            return 1
        self.control = control
        total = 0
        for turn in self.kernel.list_turns(False):
            for move in turn:
                self.kernel.make(move)
            with nogil:
                count = self.count(depth - 1, self.moves) if depth > 1 else 1
            self.kernel.ply = 0
            if control.halted:
                return None
            line[0], line[1] = turn[0], turn[len(turn) - 1]
            report(self.kernel.line_text(line, len(turn))[0], count)
            total += count
        return total

    cdef u64 count(self, int depth, Move* moves) noexcept nogil:
        cdef int verdict = frame(self.kernel).verdict
        if verdict == LOST or verdict == WON or self.control.halted:
            return 0
        cdef int index, length = self.kernel.generate(ALL, moves)
        cdef u64 total = 0
        if depth == 1 and self.kernel.all_legal:
            return length
        for index in range(length):
            if self.kernel.make(moves[index]):
                if frame(self.kernel).mid:
                    total += self.count(depth, moves + length)
                else:
                    total += self.count(depth - 1, moves + length) if depth > 1 else 1
                unmake(self.kernel)
        return total
