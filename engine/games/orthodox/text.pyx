"""The strings of orthodox chess."""

from heterodox.engine.basics cimport Move, bit
from heterodox.engine.chessboard.position cimport Position, move_text, read_position, read_square
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText


cdef class ChessText(KernelText):
    cdef read_fields(self, list fields):
        cdef Position* position = <Position*>state(self.kernel)
        cdef int side = read_position(position, fields[0], fields[1], fields[2])
        if fields[3] != "-":
            position.passed = bit(read_square(fields[3]))
        self.kernel.begin(side, fields[4])

    cdef str part_text(self, Move move):
        return move_text(move)
