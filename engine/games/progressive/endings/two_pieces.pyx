"""Any two pieces but pawns against a bare king. The board is turned so that ten rows are enough."""

from heterodox.engine.basics cimport bit, lsb, msb, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport BISHOP, KNIGHT, QUEEN, ROOK, TABLES, piece_attacks
from heterodox.engine.chessboard.position cimport Board, king_of
from heterodox.engine.games.progressive.endings.tables cimport EndingTables, Place
from heterodox.engine.games.progressive.endings.three_men cimport QUEENS, ROOKS, ThreeMen, Wins
from heterodox.engine.games.progressive.fills cimport diagonal_fill, knight_fill, straight_fill
from heterodox.engine.games.progressive.series cimport Series

cdef enum:
    ROWS = 10

    # A symmetry is a set of these, done in this order. The first two are also what they do to a square's number.
    MIRROR_FILES = 7
    MIRROR_RANKS = 56
    TRANSPOSE = 64

cdef int[ROWS] KING_OF_ROW = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27]  # the triangle of a1, d1 and d4


cdef inline int turned(int square, int symmetry) noexcept nogil:
    square ^= symmetry % TRANSPOSE
    return square >> 3 | (square & 7) << 3 if symmetry & TRANSPOSE else square


cdef inline int symmetry_for(int king) noexcept nogil:
    """The one that brings it to the triangle."""
    cdef int symmetry = (MIRROR_FILES if king & 4 else 0) | (MIRROR_RANKS if king & 32 else 0)
    king ^= symmetry
    return symmetry | (TRANSPOSE if king >> 3 > king & 7 else 0)


cdef inline int row_of(int king) noexcept nogil:
    cdef int row = 0, square = turned(king, symmetry_for(king))
    while KING_OF_ROW[row] != square:
        row += 1
    return row


cdef inline u64 swap_bits(u64 squares, u64 lower, int shift) noexcept nogil:
    cdef u64 different = (squares ^ squares >> shift) & lower
    return squares ^ different ^ different << shift


cdef inline u64 turned_back(u64 squares, int symmetry) noexcept nogil:
    if symmetry & TRANSPOSE:
        squares = swap_bits(swap_bits(squares, 0x00AA00AA00AA00AAULL, 7), 0x0000CCCC0000CCCCULL, 14)
        squares = swap_bits(squares, 0x00000000F0F0F0F0ULL, 28)
    if symmetry & MIRROR_RANKS:
        squares = swap_bits(swap_bits(squares, 0x00FF00FF00FF00FFULL, 8), 0x0000FFFF0000FFFFULL, 16)
        squares = swap_bits(squares, 0x00000000FFFFFFFFULL, 32)
    if symmetry & MIRROR_FILES:
        squares = swap_bits(swap_bits(squares, 0x5555555555555555ULL, 1), 0x3333333333333333ULL, 2)
        squares = swap_bits(squares, 0x0F0F0F0F0F0F0F0FULL, 4)
    return squares


cdef inline u64 checking_squares(TwoPieces self, int bare, int king, int first) noexcept nogil:
    """Where the second piece can stand for the bare king to be attacked. That king may have taken either piece."""
    cdef u64 squares = piece_attacks(self.second, bare, bit(king) | bit(first))
    if piece_attacks(self.first, bare, bit(king)) & bit(first):
        squares |= ~TABLES.between[bare][first]
    return squares


cdef inline u64 possible_squares(int one_king, int other_king, int first) noexcept nogil:
    cdef u64 kings = bit(one_king) | bit(other_king)
    if one_king == other_king or TABLES.king[one_king] & kings or bit(first) & kings:
        return 0
    return ~(kings | bit(first))


cdef inline u64 fill(int kind, u64 pieces, u64 empty) noexcept nogil:
    if kind == KNIGHT:
        return knight_fill(pieces)
    cdef u64 diagonal = 0 if kind == ROOK else diagonal_fill(pieces, empty)
    return diagonal if kind == BISHOP else diagonal | straight_fill(pieces, empty)


cdef inline u64 wins_alone(const Wins* wins, int kind, int bare) noexcept nogil:
    return wins.squares[QUEENS][bare] if kind == QUEEN else wins.squares[ROOKS][bare] if kind == ROOK else 0


cdef inline void add_captures(TwoPieces self, Row* wins, const Wins* after_capture) noexcept nogil:
    """A position in which the bare king has taken a piece is written with both on one square."""
    cdef int bare, first
    cdef u64 firsts
    for bare in range(64):
        wins.squares[bare][bare] = wins_alone(after_capture, self.second, bare)
        firsts = wins_alone(after_capture, self.first, bare)
        while firsts:
            first = pop_lsb(&firsts)
            wins.squares[bare][first] |= bit(bare)


cdef class TwoPieces(EndingTables):
    def __init__(self, ThreeMen lesser):
        super().__init__(lesser.check_ends, lesser.capture_ends, ROWS, sizeof(Row) // sizeof(u64), lesser)

    cdef void set_pieces(self, int first, int second) noexcept nogil:
        if first != self.first or second != self.second:
            self.forget()
        self.first, self.second, self.mostly_won = first, second, second >= ROOK

    cdef int king_of_row(self, int row) noexcept nogil:
        return KING_OF_ROW[row]

    cdef Place locate(self, const Series* series) noexcept nogil:
        cdef const Board* board = &series.position.board
        cdef int waiting = king_of(board, series.side ^ 1), symmetry = symmetry_for(waiting)
        cdef int mover = turned(king_of(board, series.side), symmetry)
        cdef int first = turned(lsb(board.kinds[self.first]), symmetry)
        return Place(row_of(waiting), 64 * mover + first, turned(msb(board.kinds[self.second]), symmetry))

    cdef void end_series(self, int row, bint attacks, const u64* following, u64* wins) noexcept nogil:
        cdef int mover, first, symmetry, waiting = KING_OF_ROW[row]
        cdef const u64* known = NULL
        for mover in range(64):
            symmetry = symmetry_for(mover)
            if following:
                known = (<const Row*>following)[row_of(mover)].squares[turned(waiting, symmetry)]
            for first in range(64):
                wins[64 * mover + first] = turned_back(known[turned(first, symmetry)], symmetry) if known else 0
                self.possible.squares[mover][first] = possible_squares(waiting, mover, first)
                self.checking.squares[mover][first] = checking_squares(
                    self, waiting if attacks else mover, mover if attacks else waiting, first
                )

    cdef void undo_attack(self, int row, const u64* at_end, const u64* after, u64* before) noexcept nogil:
        cdef Row arrivals = (<const Row*>after)[0]
        cdef int king, first, target
        cdef u64 kings, targets, origins
        for king in range(64 if self.check_ends else 0):
            for first in range(64):
                arrivals.squares[king][first] |= at_end[64 * king + first] & self.checking.squares[king][first]
        for king in range(64):
            kings = bit(king) | bit(KING_OF_ROW[row])
            for first in range(64):
                origins = fill(self.second, arrivals.squares[king][first], ~(kings | bit(first)))
                targets = piece_attacks(self.first, first, kings)
                while targets:
                    target = pop_lsb(&targets)
                    origins |= arrivals.squares[king][target] & ~TABLES.between[first][target]
                before[64 * king + first] = origins
            targets = TABLES.king[king]
            while targets:
                target = pop_lsb(&targets)
                for first in range(64):
                    before[64 * king + first] |= arrivals.squares[target][first]
            for first in range(64):
                before[64 * king + first] &= self.possible.squares[king][first] & ~self.checking.squares[king][first]

    cdef void undo_defence(self, int row, const u64* after_capture, const u64* after, u64* before) noexcept nogil:
        cdef Row arrivals = (<const Row*>after)[0]
        cdef int bare, first, target
        cdef u64 targets
        cdef u64 all_lose[64]
        cdef u64 not_stalemated[64]
        add_captures(self, &arrivals, <const Wins*>after_capture)
        for bare in range(64):
            all_lose, not_stalemated = self.possible.squares[bare], self.checking.squares[bare]
            targets = TABLES.king[bare] & ~TABLES.king[KING_OF_ROW[row]]
            while targets:
                target = pop_lsb(&targets)
                for first in range(64):
                    all_lose[first] &= self.checking.squares[target][first] | arrivals.squares[target][first]
                    not_stalemated[first] |= ~self.checking.squares[target][first]
            for first in range(64):
                before[64 * bare + first] = all_lose[first] & not_stalemated[first]
