"""A pawn, a rook or a queen against a bare king. A lone knight or bishop is a draw."""

from heterodox.engine.basics cimport BLACK, bit, lsb, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BACK_RANKS, KING, PAWN, QUEEN, RANK_1, ROOK, TABLES, piece_attacks, rook_attacks
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of
from heterodox.engine.games.progressive.endings.tables cimport HORIZON, EndingTables, Place
from heterodox.engine.games.progressive.fills cimport diagonal_fill, straight_fill
from heterodox.engine.games.progressive.series cimport MAX_SERIES, Series
from heterodox.engine.search.control cimport Control

cdef enum:
    FLIP = 56

# The squares from which each kind of piece checks, by the squares of the bare king and the other.
cdef u64 CHECKING[ENDING_KINDS][64][64]


cdef void find_checks() noexcept:
    cdef int bare, king
    for bare in range(64):
        for king in range(64):
            CHECKING[PAWNS][bare][king] = TABLES.pawn[BLACK][bare]
            CHECKING[ROOKS][bare][king] = rook_attacks(bare, bit(king))
            CHECKING[QUEENS][bare][king] = piece_attacks(QUEEN, bare, bit(king))


find_checks()


cdef inline u64 places(int kind, int bare, int king) noexcept nogil:
    """Where the piece can stand."""
    if (TABLES.king[bare] | bit(bare)) & bit(king):
        return 0
    return ~(bit(bare) | bit(king) | (BACK_RANKS if kind == PAWNS else 0))


cdef void undo_flight(const Wins* after, int king, Wins* before) noexcept nogil:
    cdef int kind, bare, target
    cdef u64 targets, all_lose, may_move
    for kind in range(ENDING_KINDS):
        for bare in range(64):
            targets, all_lose, may_move = TABLES.king[bare] & ~TABLES.king[king], places(kind, bare, king), 0
            while targets and all_lose:
                target = pop_lsb(&targets)
                all_lose &= CHECKING[kind][target][king] | after.squares[kind][target]
                may_move |= ~CHECKING[kind][target][king]
            before.squares[kind][bare] = all_lose & (may_move | CHECKING[kind][bare][king])


cdef void undo_move(const Wins* after, int bare, Wins* before) noexcept nogil:
    cdef int kind, king
    cdef u64 targets, empty, pushed
    cdef u64 origins[ENDING_KINDS]
    for king in range(64):
        empty = ~(bit(bare) | bit(king))
        pushed = after.squares[PAWNS][king] | (after.squares[ROOKS][king] | after.squares[QUEENS][king]) & RANK_1 << 56
        origins[PAWNS] = pushed >> 8 | (pushed >> 8 & RANK_1 << 16 & empty) >> 8
        origins[ROOKS] = straight_fill(after.squares[ROOKS][king], empty)
        origins[QUEENS] = straight_fill(after.squares[QUEENS][king], empty)
        origins[QUEENS] |= diagonal_fill(after.squares[QUEENS][king], empty)
        targets = TABLES.king[king]
        while targets:
            add_squares(origins, after, pop_lsb(&targets))
        for kind in range(ENDING_KINDS):
            before.squares[kind][king] = origins[kind] & places(kind, bare, king) & ~CHECKING[kind][bare][king]


cdef inline void add_squares(u64* squares, const Wins* wins, int king) noexcept nogil:
    cdef int kind
    for kind in range(ENDING_KINDS):
        squares[kind] |= wins.squares[kind][king]


cdef inline void add_early_checks(Wins* wins, const Wins* at_end, int bare) noexcept nogil:
    cdef int kind, king
    for kind in range(ENDING_KINDS):
        for king in range(64):
            wins.squares[kind][king] |= at_end.squares[kind][king] & CHECKING[kind][bare][king]


cdef class ThreeMen(EndingTables):
    def __init__(self, bint check_ends, bint capture_ends):
        super().__init__(check_ends, capture_ends, 64, sizeof(Wins) // sizeof(u64))

    cdef Place locate(self, const Series* series) noexcept nogil:
        cdef const Board* board = &series.position.board
        cdef int square = lsb(board.kinds[OCCUPIED] & ~board.kinds[KING]), flip = FLIP * (board.pieces[square] >> 3)
        cdef int kind = PAWNS if board.kinds[PAWN] else ROOKS if board.kinds[ROOK] else QUEENS
        cdef int mover = king_of(board, series.side) ^ flip
        return Place(king_of(board, series.side ^ 1) ^ flip, 64 * kind + mover, square ^ flip)

    cdef void end_series(self, int row, bint attacks, const u64* following, u64* wins) noexcept nogil:
        cdef int kind, mover
        for kind in range(ENDING_KINDS):
            for mover in range(64):
                wins[64 * kind + mover] = (<const Wins*>following)[mover].squares[kind][row] if following else 0

    cdef void undo_attack(self, int row, const u64* at_end, const u64* after, u64* before) noexcept nogil:
        cdef Wins arrivals = (<const Wins*>after)[0]
        if self.check_ends:
            add_early_checks(&arrivals, <const Wins*>at_end, row)
        undo_move(&arrivals, row, <Wins*>before)

    cdef void undo_defence(self, int row, const u64* after_capture, const u64* after, u64* before) noexcept nogil:
        undo_flight(<const Wins*>after, row, <Wins*>before)

    def count(self, str piece, int length, int turns):
        """How many positions with White to move and this piece, `P`, `R` or `Q`, are won within so many turns."""
        cdef int bare, king, kind = "PRQ".index(piece)
        if not (0 < 2 * turns <= HORIZON and 0 < length < MAX_SERIES):
            raise ValueError("there is no such table")
        cdef const Wins* table = <const Wins*>self.table_for(Control(), length, 2 * turns - 1)
        if table == NULL:
            raise MemoryError()
        return sum([popcount(table[bare].squares[kind][king]) for bare in range(64) for king in range(64)])
