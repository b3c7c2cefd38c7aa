"""A sound lower bound on the moves that a mate needs: the king and each square that it could flee to must be attacked.

Every piece is taken to move and attack as on an empty board, and a pawn to find a victim wherever it wants one.
Where a rule can forbid a flight, only the king itself must be attacked.
"""

from heterodox.engine.basics cimport BLACK, bit, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BACK_RANKS, BISHOP, KING, KNIGHT, PAWN, QUEEN, RANK_1, ROOK, TABLES, bishop_attacks, distance, forward,
    piece_attacks, rook_attacks, sideways
)
from heterodox.engine.chessboard.position cimport Board, king_of
from heterodox.engine.games.progressive.series cimport CAPTURE, CHECK, Series

cdef enum:
    BLACK_PAWN = 0
    ZONE_SQUARES = 9
    CASTLING_SAVES = 2  # the king and the rook would otherwise take three moves
    PLENTY = 1 << 20

# All bounds share these, which are filled when a king is first met on a square. The GIL guards FILLED.
cdef Covers BY_KING[64]
cdef u64 FILLED = 0


cdef inline u64 empty_board_attacks(int kind, int square) noexcept nogil:
    return TABLES.pawn[kind == BLACK_PAWN][square] if kind <= PAWN else piece_attacks(kind, square, 0)


cdef inline u64 destinations(int kind, int square) noexcept nogil:
    cdef int side = kind == BLACK_PAWN
    if kind > PAWN:
        return empty_board_attacks(kind, square)
    cdef u64 step = forward(bit(square), side)
    return step | sideways(step) | forward(step & RANK_1 << (40 if side else 16), side)


cdef inline void widen(Cover* cover, const Cover* other) noexcept nogil:
    cover.squares |= other.squares
    cover.most = max(cover.most, other.most)


cdef void fill(Covers* covers, int king) noexcept nogil:
    cdef int moves, kind, square, target
    cdef u64 targets, zone = TABLES.king[king] | bit(king)
    cdef Cover* cover
    for moves in range(COVER_MOVES):
        for kind in range(KING + 1):
            for square in range(64):
                cover = &covers.pieces[kind][square][moves]
                if kind != KING or not zone & bit(square):
                    cover.squares = empty_board_attacks(kind, square) & zone
                    cover.most = popcount(cover.squares)
                targets = destinations(kind, square) if moves else 0
                while targets:
                    target = pop_lsb(&targets)
                    if kind <= PAWN and bit(target) & BACK_RANKS:
                        widen(cover, &covers.pieces[QUEEN][target][moves - 1])
                        widen(cover, &covers.pieces[KNIGHT][target][moves - 1])
                    else:
                        widen(cover, &covers.pieces[kind][target][moves - 1])


cdef void fill_once(int king) noexcept:
    global FILLED
    if not FILLED & bit(king):
        fill(BY_KING + king, king)
        FILLED |= bit(king)


cdef inline int cover_kind(int piece) noexcept nogil:
    return BLACK_PAWN if piece == 8 * BLACK + PAWN else piece & 7


cdef inline bint may_forbid_flight(const Series* series, int king, int moves) noexcept nogil:
    """Where only a last move may capture, any piece bars its square. Where only a last move may check, the king may
    not uncover one, so the mover's king can guard it from across a line.
    """
    if series.rules.last_only & CAPTURE:
        return True
    if not series.rules.last_only & CHECK:
        return False
    cdef const Board* board = &series.position.board
    cdef int slider, square, own_king = king_of(board, series.side)
    cdef u64 beyond, sliders = board.sides[series.side ^ 1] & (
        bishop_attacks(king, 0) & (board.kinds[BISHOP] | board.kinds[QUEEN])
        | rook_attacks(king, 0) & (board.kinds[ROOK] | board.kinds[QUEEN])
    )
    while sliders:
        slider = pop_lsb(&sliders)
        beyond = TABLES.line[king][slider] & ~TABLES.king[king]
        while beyond:
            square = pop_lsb(&beyond)
            if TABLES.between[slider][square] & bit(king) and distance(own_king, square) <= moves:
                return True
    return False


cdef class CoverBound:
    cdef bint allows_mate(self, const Series* series, int moves) noexcept nogil:
        """False only if no mate can be given within so many moves."""
        cdef const Board* board = &series.position.board
        cdef int square, king = king_of(board, series.side ^ 1)
        cdef u64 own = board.sides[series.side], pieces = own, needed = bit(king)
        if not self.filled & bit(king):
            with gil:
                fill_once(king)
            self.filled |= bit(king)
        if series.position.castling & own:
            moves += CASTLING_SAVES
        if not may_forbid_flight(series, king, moves):
            needed |= TABLES.king[king] & ~board.sides[series.side ^ 1]
        while pieces:
            square = pop_lsb(&pieces)
            needed &= ~BY_KING[king].pieces[cover_kind(board.pieces[square])][square][0].squares
        return needed == 0 or can_cover(BY_KING + king, board, own, needed, moves)


cdef inline bint can_cover(const Covers* covers, const Board* board, u64 pieces, u64 needed, int moves) noexcept nogil:
    """Shares the moves among the pieces, as in the knapsack problem."""
    cdef int fewest[ZONE_SQUARES + 1]  # the moves that it takes to cover this many squares
    cdef int before[ZONE_SQUARES + 1]
    cdef int square, spent, gain, best_gain, total, count = popcount(needed)
    cdef u64 reachable = 0
    cdef const Cover* options
    for total in range(ZONE_SQUARES + 1):
        fewest[total] = PLENTY if total else 0
    while pieces:
        square = pop_lsb(&pieces)
        options = covers.pieces[cover_kind(board.pieces[square])][square]
        before, best_gain = fewest, 0
        for spent in range(1, min(moves + 1, <int>COVER_MOVES)):
            reachable |= options[spent].squares
            gain = min(options[spent].most, popcount(options[spent].squares & needed))
            if gain > best_gain:
                best_gain = gain
                for total in range(1, count + 1):
                    fewest[total] = min(fewest[total], before[max(0, total - gain)] + spent)
        if fewest[count] <= moves and needed & ~reachable == 0:
            return True
    return False
