"""The strings of orthodox chess."""

from heterodox.engine.basics cimport Move, bit, lsb
from heterodox.engine.chessboard.attacks cimport FILE_A, FILE_H
from heterodox.engine.chessboard.position cimport (
    CASTLING, Board, Position, move_text, origin_of, read_position, read_square, rook_squares, square_name
)
from heterodox.engine.games.orthodox.chess960 cimport is_unusual_castling
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText


cdef class ChessText(KernelText):
    cdef bint is_chess960  # its castling rights are the rooks' files, and the king castles onto its rook

    cdef read_fields(self, list fields):
        cdef Position* position = <Position*>state(self.kernel)
        cdef int side = read_position(position, fields[0], fields[1], fields[2])
        self.is_chess960 = False
        for letter in fields[2]:
            if letter not in "KQkq-":
                self.is_chess960 = True
                position.castling |= bit(read_square(letter.lower() + ("1" if letter.isupper() else "8")))
        if fields[3] != "-":
            position.passed = bit(read_square(fields[3]))
        self.kernel.begin(side, fields[4])

    cdef str part_text(self, Move move):
        if self.is_chess960 and move & CASTLING and not is_unusual_castling(<Board*>state(self.kernel), move):
            return square_name(origin_of(move)) + square_name(lsb(rook_squares(move) & (FILE_A | FILE_H)))
        return move_text(move)
