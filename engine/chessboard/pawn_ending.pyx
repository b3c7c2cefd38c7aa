"""King and pawn against king in chess, solved by working back from the promotions when it first comes up."""

from heterodox.engine.basics cimport WHITE, bit, lsb, pop_lsb, u64, u8
from heterodox.engine.chessboard.attacks cimport PAWN, TABLES, distance, pawn_attacks
from heterodox.engine.chessboard.position cimport Board, king_of

cdef enum:
    # The pawn is White's, and these say who is to move.
    ATTACKER = 0
    DEFENDER = 1
    THIRD_RANK = 16
    LAST_RANK = 56
    FLIP_RANKS = 56

# By the mover and the squares of the pawn, its king and the other king. An entry only ever turns true, and rightly, so
# threads may fill the table at the same time.
cdef u8 WINS[2][LAST_RANK][64][64]
cdef volatile bint IS_SOLVED[LAST_RANK]


cdef bint pawn_wins(const Board* board, int side, int mover) noexcept nogil:
    """`side` has the pawn. The clock is left out of account."""
    cdef int flip = 0 if side == WHITE else FLIP_RANKS
    cdef int pawn = lsb(board.kinds[PAWN]) ^ flip
    solve(pawn)
    return WINS[mover != side][pawn][king_of(board, side) ^ flip][king_of(board, side ^ 1) ^ flip]


cdef void solve(int pawn) noexcept nogil:
    """Only the squares ahead of this pawn, so that a search on a short clock can spare the time."""
    if pawn >= LAST_RANK or IS_SOLVED[pawn]:
        return
    solve(pawn + 8)
    while mark_wins(pawn):
        pass
    IS_SOLVED[pawn] = True


cdef bint mark_wins(int pawn) noexcept nogil:
    """Whether it has found any new ones."""
    cdef int own, other
    cdef bint has_news = False
    for own in range(64):
        for other in range(64):
            if distance(own, other) <= 1 or pawn == own or pawn == other:
                continue
            if not WINS[ATTACKER][pawn][own][other] and has_winning_move(pawn, own, other):
                WINS[ATTACKER][pawn][own][other] = has_news = True
            if not WINS[DEFENDER][pawn][own][other] and has_only_losing_moves(pawn, own, other):
                WINS[DEFENDER][pawn][own][other] = has_news = True
    return has_news


cdef bint has_winning_move(int pawn, int own, int other) noexcept nogil:
    cdef u64 steps = TABLES.king[own] & ~TABLES.king[other] & ~bit(pawn)
    while steps:
        if WINS[DEFENDER][pawn][pop_lsb(&steps)][other]:
            return True
    cdef int ahead = pawn + 8
    if ahead == own or ahead == other:
        return False
    if ahead >= LAST_RANK:  # where a queen would stalemate, a rook wins
        return distance(other, ahead) > 1 or distance(own, ahead) == 1
    if WINS[DEFENDER][ahead][own][other]:
        return True
    return pawn < THIRD_RANK and ahead + 8 != own and ahead + 8 != other and WINS[DEFENDER][ahead + 8][own][other]


cdef bint has_only_losing_moves(int pawn, int own, int other) noexcept nogil:
    """A lone pawn can't mate, so having no move is stalemate."""
    cdef u64 steps = TABLES.king[other] & ~TABLES.king[own] & ~pawn_attacks(bit(pawn), WHITE)
    if not steps or steps & bit(pawn):
        return False
    while steps:
        if not WINS[ATTACKER][pawn][own][pop_lsb(&steps)]:
            return False
    return True
