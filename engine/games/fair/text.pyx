"""The strings of fair chess."""

from heterodox.engine.basics cimport END_TURN, NO_MOVE, WHITE, Move
from heterodox.engine.chessboard.position cimport move_text, read_position
from heterodox.engine.games.fair.kernel cimport State
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText

cdef str INITIAL_ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


cdef class FairText(KernelText):
    cdef read_fields(self, list fields):
        cdef State* now = <State*>state(self.kernel)
        cdef int side = read_position(&now.position, fields[0], fields[1], fields[2])
        now.first = NO_MOVE
        now.one_move = fields[0] == INITIAL_ARRAY and side == WHITE and fields[5] == "1"
        self.kernel.begin(side, fields[4])

    cdef str part_text(self, Move move):
        return "" if move == END_TURN else move_text(move)

    cdef str join_parts(self, list texts):
        return KernelText.join_parts(self, sorted(texts))

    cdef tuple read_move(self, str text):
        cdef list parts = [self.find_part(part) for part in text.split(",")]
        return tuple(parts + [END_TURN])[:2]
