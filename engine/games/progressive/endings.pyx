"""Solves every ending of three men exactly, by working back from the mate, one move of a series at a time.

A result depends on the series' length, so nothing is stored with the program. A table says which positions are won
within some number of series, and is made in a few milliseconds when it is first needed. With an odd number the attacker
is to move, with an even one the bare king, and with 0 that king is mated.
"""

from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memset

from heterodox.engine.basics cimport BLACK, NO_SCORE, bit, lsb, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BACK_RANKS, KING, PAWN, QUEEN, RANK_1, ROOK, TABLES, piece_attacks, rook_attacks
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of
from heterodox.engine.games.progressive.fills cimport diagonal_fill, straight_fill
from heterodox.engine.games.progressive.series cimport ITALIAN, MAX_SERIES, QUIET_SERIES_LIMIT, Series, is_drawn
from heterodox.engine.search.control cimport Control
from heterodox.engine.search.scores cimport mate_in

cdef enum:
    PAWNS = 0
    ROOKS = 1
    QUEENS = 2
    FLIP = 56
    UNKNOWN = -1
    NO_MATE = -2

# A position, as it is looked up: the kind of piece, the squares of the two kings, and that of the piece.
cdef struct Place:
    int kind
    int mover
    int waiting
    int piece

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


cdef void undo_defence(const Wins* after, int king, Wins* before) noexcept nogil:
    """The bare king loses if all of its moves do, unless it is stalemated. Taking the piece never loses."""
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


cdef void undo_attack(const Wins* after, int bare, Wins* before) noexcept nogil:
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


cdef inline const Wins* with_moves_left(const Layers* layers, int left) noexcept nogil:
    return layers.by_moves + (left if left <= layers.count else layers.count - (left - layers.count) % 2)


cdef const Layers* layers_for(Endings self, int length, int horizon, int waiting) noexcept nogil:
    """NULL if the search's usual time is over first, or there is no memory."""
    cdef Layers* layers = self.layers + horizon
    cdef Wins* wins = layers.by_moves
    cdef Wins after
    cdef int kind, mover, left
    if layers.length == length and layers.king == waiting:
        return layers
    memset(wins, 0, sizeof(Wins))
    cdef const WinTable* following = table_for(self, length + 1, horizon - 1) if horizon else NULL
    if horizon and following == NULL:
        layers.length = 0
        return NULL
    for kind in range(ENDING_KINDS if horizon else 0):
        for mover in range(64):
            wins.squares[kind][mover] = following.by_king[mover].squares[kind][waiting]
    for left in range(1, length + 1):
        after = wins[left - 1]
        if horizon % 2 == 0:
            undo_defence(&after, waiting, wins + left)
        else:
            if self.style != ITALIAN:
                add_early_checks(&after, wins, waiting)
            undo_attack(&after, waiting, wins + left)
        layers.count = left
        if left > 2 and not memcmp(wins + left, wins + left - 2, sizeof(Wins)):
            break
    layers.length, layers.king = length, waiting
    return layers


cdef const WinTable* table_for(Endings self, int length, int horizon) noexcept nogil:
    """Likewise."""
    cdef WinTable** slot = &self.tables[length % CACHED_LENGTHS][horizon]
    cdef const Layers* layers
    cdef int waiting
    if slot[0] == NULL:
        slot[0] = <WinTable*>calloc(1, sizeof(WinTable))
    if slot[0] == NULL or slot[0].length == length:
        return slot[0]
    slot[0].length = 0
    for waiting in range(64):
        layers = NULL if self.control.should_finish(False) else layers_for(self, length, horizon, waiting)
        if layers == NULL:
            return NULL
        slot[0].by_king[waiting] = with_moves_left(layers, length)[0]
    slot[0].length = length
    return slot[0]


cdef inline int is_won(Endings self, const Series* series, Place place, int horizon) noexcept nogil:
    """True, False or UNKNOWN."""
    cdef const WinTable* table
    cdef const Layers* layers
    cdef const Wins* wins = NULL
    if series.fresh:
        table = table_for(self, series.length, horizon)
        wins = table.by_king + place.waiting if table else NULL
    if wins == NULL:
        layers = layers_for(self, series.length, horizon, place.waiting)
        wins = with_moves_left(layers, series.left) if layers else NULL
    return <int>(wins.squares[place.kind][place.mover] >> place.piece & 1) if wins else UNKNOWN


cdef inline bint is_at_hand(Endings self, const Series* series, int horizon) noexcept nogil:
    """Whether `is_won` needs no table that takes long to make."""
    cdef int length = series.length + 1
    if horizon == 0:
        return True
    cdef const WinTable* following = self.tables[length % CACHED_LENGTHS][horizon - 1]
    return following != NULL and following.length == length


cdef int series_to_mate(Endings self, const Series* series, Place place, int fewest, int most) noexcept nogil:
    """Or NO_MATE or UNKNOWN. Before it makes tables it asks the longest horizon, so that a draw needs no other."""
    cdef int horizon, won
    cdef bint is_sure = False
    most -= (most - fewest) % 2
    for horizon in range(fewest, most + 1, 2):
        if not (is_sure or is_at_hand(self, series, horizon)):
            won, is_sure = is_won(self, series, place, most), True
            if won != 1:
                return UNKNOWN if won == UNKNOWN else NO_MATE
        won = is_won(self, series, place, horizon)
        if won:
            return UNKNOWN if won == UNKNOWN else horizon
    return NO_MATE


cdef class Endings:
    def __cinit__(self, int style):
        cdef int horizon
        self.style, self.control = style, Control()
        for horizon in range(HORIZON):
            self.layers[horizon].by_moves = <Wins*>calloc(MAX_SERIES + HORIZON + 1, sizeof(Wins))
            if self.layers[horizon].by_moves == NULL:
                raise MemoryError()

    def __dealloc__(self):
        cdef int horizon, length
        for horizon in range(HORIZON):
            free(self.layers[horizon].by_moves)
            for length in range(CACHED_LENGTHS):
                free(self.tables[length][horizon])

    cdef int probe(self, const Series* series) noexcept nogil:
        """The score for the side to move, or NO_SCORE."""
        cdef const Board* board = &series.position.board
        if popcount(board.kinds[OCCUPIED]) != 3 or series.position.castling or is_drawn(series):
            return NO_SCORE
        if series.length + HORIZON >= MAX_SERIES:
            return NO_SCORE
        cdef int square = lsb(board.kinds[OCCUPIED] & ~board.kinds[KING]), attacker = board.pieces[square] >> 3
        cdef int kind = PAWNS if board.kinds[PAWN] else ROOKS if board.kinds[ROOK] else QUEENS, flip = FLIP * attacker
        cdef Place place = Place(
            kind, king_of(board, series.side) ^ flip, king_of(board, series.side ^ 1) ^ flip, square ^ flip
        )
        cdef int in_time = QUIET_SERIES_LIMIT - series.clock + (not series.fresh), attacks = attacker == series.side
        cdef int horizon = series_to_mate(self, series, place, attacks, HORIZON - 1 if kind == PAWNS else in_time)
        if horizon < 0:
            return 0 if horizon == NO_MATE else NO_SCORE
        return (1 if attacks else -1) * (mate_in(horizon) if horizon <= in_time else PROBABLE_WIN - horizon)

    def count(self, str piece, int length, int turns):
        """How many positions with White to move and this piece, `P`, `R` or `Q`, are won within so many turns."""
        cdef int bare, king, kind = "PRQ".index(piece)
        if not (0 < 2 * turns <= HORIZON and 0 < length < MAX_SERIES):
            raise ValueError("there is no such table")
        cdef const WinTable* table = table_for(self, length, 2 * turns - 1)
        if table == NULL:
            raise MemoryError()
        return sum([popcount(table.by_king[bare].squares[kind][king]) for bare in range(64) for king in range(64)])
