"""The strings of slide chess."""

from heterodox.engine.basics cimport BLACK, WHITE, Move
from heterodox.engine.chessboard.position cimport promotion_letter, read_board, read_piece, square_name
from heterodox.engine.games.slide.moves cimport INSERTION, IN_RING, Cage, SlideState, end_of, start_of
from heterodox.engine.games.slide.ring cimport place_name, read_place
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText


cdef class SlideText(KernelText):
    cdef read_fields(self, list fields):
        cdef SlideState* now = <SlideState*>state(self.kernel)
        cdef int owner, side = WHITE if fields[1] == "w" else BLACK
        now.key = read_board(&now.board, fields[0], 9, 8)
        for owner in range(2):
            text = fields[2 + owner]
            content = text[2:].rstrip("*")
            now.cages[owner] = Cage(read_place(text[:2]), read_piece(content) if content else 0, "*" in text)
        self.kernel.begin(side, fields[4])

    cdef str part_text(self, Move move):
        cdef int square
        cdef list ends = [
            square_name(square) if square < IN_RING else place_name(square - IN_RING)
            for square in (start_of(move), end_of(move))
        ]
        cdef str joint = ">" if move & INSERTION else ""
        return joint.join(ends) + promotion_letter(move >> 16 & 7) + promotion_letter(move >> 19)
