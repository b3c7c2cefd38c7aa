"""What a capture wins once both sides have recaptured as far as it pays."""

from heterodox.engine.basics cimport Move, bit, u64
from heterodox.engine.chessboard.attacks cimport KING, PAWN
from heterodox.engine.chessboard.position cimport (
    OCCUPIED, Board, attackers, origin_of, promotion_of, target_of, victim_square
)

cdef enum:
    EVEN_TRADE = 50  # an exchange that loses no more counts as even

# Round values for ordering moves, by kind. The evaluations have their own.
VALUES[:] = [0, 100, 320, 330, 500, 950, 10000, 0]


cdef int recapture_gain(const Board* board, int side, int square, u64 occupied, int standing) noexcept nogil:
    """What `side` gains by taking the piece worth `standing` with its cheapest attacker, if that pays."""
    cdef u64 captor, candidates = attackers(board, square, side, occupied) & occupied
    cdef int kind
    if candidates:
        for kind in range(PAWN, KING + 1):
            captor = candidates & board.kinds[kind]
            if captor:
                occupied ^= captor & ~(captor - 1)
                return max(0, standing - recapture_gain(board, side ^ 1, square, occupied, VALUES[kind]))
    return 0


cdef inline int captor_of(const Board* board, Move move) noexcept nogil:
    return promotion_of(move) or board.pieces[origin_of(move)] & 7


cdef inline int gain_of(const Board* board, Move move) noexcept nogil:
    cdef int gain = VALUES[board.pieces[victim_square(move)] & 7]
    return gain + VALUES[promotion_of(move)] - VALUES[PAWN] if promotion_of(move) else gain


cdef int exchange_balance(const Board* board, int side, Move move) noexcept nogil:
    cdef u64 occupied = board.kinds[OCCUPIED] & ~(bit(origin_of(move)) | bit(victim_square(move)))
    cdef int standing = VALUES[captor_of(board, move)]
    return gain_of(board, move) - recapture_gain(board, side ^ 1, target_of(move), occupied, standing)


cdef int exchange_score(const Board* board, int side, Move move) noexcept nogil:
    """What the move takes, a little less for a dearer captor; or, if the exchange loses material, that loss."""
    cdef int balance, captor = captor_of(board, move), gain = gain_of(board, move)
    if gain < VALUES[captor]:
        balance = exchange_balance(board, side, move)
        if balance < -EVEN_TRADE:
            return balance
    return gain - captor
