# Endings that self-play seldom reaches, and whose results are known. A bare king is mated by driving it to a corner.

from heterodox.engine.basics cimport BLACK, MAX_EVALUATION, NO_SCORE, WHITE, bit, lsb, magnitude, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, DARK_SQUARES, FILE_A, KING, KNIGHT, PAWN, QUEEN, ROOK, distance
)
from heterodox.engine.chessboard.exchange cimport VALUES
from heterodox.engine.chessboard.pawn_ending cimport pawn_wins
from heterodox.engine.chessboard.position cimport Board, king_of, pieces_of

cdef enum:
    LAST_RANK = 56
    KNOWN_WIN = 2000  # with the material, more than a network gives for what is left after the last pawn falls
    EDGE_WORTH = 20  # each step of the bare king from the centre
    CORNER_WORTH = 60  # each of its steps towards a corner where a bishop and a knight can mate
    NEAR_WORTH = 20  # each step between the kings
    KNIGHT_WORTH = 4  # each step between the knight and the bare king


cdef inline int steps_from_centre(int square) noexcept nogil:
    return max(square & 7, 7 - (square & 7)) + max(square >> 3, 7 - (square >> 3)) - 8


cdef inline int steps_to_dark_corner(int square) noexcept nogil:
    """Along files and ranks, to a1 or h8. The long light diagonal is furthest, at 7."""
    return 7 - magnitude(7 - (square & 7) - (square >> 3))


cdef inline int material_of(const Board* board, int side) noexcept nogil:
    cdef int kind, material = 0
    for kind in range(PAWN, KING):
        material += VALUES[kind] * popcount(pieces_of(board, side, kind))
    return material


cdef inline int mating_score(const Board* board, int side) noexcept nogil:
    """For the side that faces a bare king, or NO_SCORE unless its pieces can force mate."""
    cdef u64 bishops = board.kinds[BISHOP], knights = board.kinds[KNIGHT]
    cdef int king = king_of(board, side ^ 1)
    cdef int score = KNOWN_WIN + material_of(board, side) - NEAR_WORTH * distance(king, king_of(board, side))
    if board.kinds[ROOK] | board.kinds[QUEEN] or (bishops & DARK_SQUARES and bishops & ~DARK_SQUARES):
        return min(score + EDGE_WORTH * steps_from_centre(king), <int>MAX_EVALUATION)
    if bishops and knights:
        score -= KNIGHT_WORTH * distance(king, lsb(knights))
        score -= CORNER_WORTH * steps_to_dark_corner(king if bishops & DARK_SQUARES else king ^ 7)
        return min(score, <int>MAX_EVALUATION)
    return NO_SCORE


cdef inline int bare_king_score(const Board* board, int mover) noexcept nogil:
    """For the side to move, or NO_SCORE."""
    cdef int side, score
    for side in range(2):
        if board.sides[side ^ 1] & ~board.kinds[KING] == 0:
            score = mating_score(board, side)
            return score if side == mover or score == NO_SCORE else -score
    return NO_SCORE


cdef inline bint is_drawn_in_chess(const Board* board, int mover) noexcept nogil:
    """A mate may still be possible, but can't be forced."""
    if board.kinds[ROOK] | board.kinds[QUEEN]:
        return False
    cdef u64 minors = board.kinds[KNIGHT] | board.kinds[BISHOP], pawns = board.kinds[PAWN]
    if not pawns:  # a minor piece each, or two knights against a bare king
        return popcount(minors) == 2 and (popcount(minors & board.sides[WHITE]) == 1 or not board.kinds[BISHOP])
    cdef int side = WHITE if pawns & board.sides[WHITE] else BLACK
    if (pawns | minors) & board.sides[side ^ 1]:
        return False
    if not minors and popcount(pawns) == 1:
        return not pawn_wins(board, side, mover)
    return holds_the_corner(board, side)


cdef inline bint holds_the_corner(const Board* board, int side) noexcept nogil:
    """Whether a bare king is where the rook's pawns of `side` promote, and no bishop can drive it out."""
    cdef int file = lsb(board.kinds[PAWN]) & 7
    cdef int corner = file + (LAST_RANK if side == WHITE else 0)
    if board.kinds[KNIGHT] or 0 < file < 7 or board.kinds[PAWN] & ~(FILE_A << file):
        return False
    cdef u64 corner_colour = DARK_SQUARES if DARK_SQUARES & bit(corner) else ~DARK_SQUARES
    return not board.kinds[BISHOP] & corner_colour and distance(king_of(board, side ^ 1), corner) <= 1
