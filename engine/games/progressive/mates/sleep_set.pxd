# Sleep sets, as in model checking: once a move has failed, it need not be tried again after another move that could as
# well have come second. Both orders reach one position, and what is known of it is true, so this holds for all rules.

from libc.string cimport memset

from heterodox.engine.basics cimport Move, bit, u64
from heterodox.engine.chessboard.attacks cimport EVERYWHERE, KNIGHT, QUEEN, TABLES, piece_attacks
from heterodox.engine.chessboard.position cimport (
    CASTLING, EN_PASSANT, OCCUPIED, Board, king_of, origin_of, promotion_of, target_of
)
from heterodox.engine.games.progressive.series cimport Series

# Moves of one position that go on with the series, and after which there is no mate.
cdef struct SleepSet:
    u64 targets[64]  # by origin


cdef inline bint is_plain(Move move) noexcept nogil:
    return not (move & (CASTLING | EN_PASSANT) or promotion_of(move))


cdef inline void clear(SleepSet* asleep) noexcept nogil:
    memset(asleep, 0, sizeof(SleepSet))


cdef inline void put_to_sleep(SleepSet* asleep, Move move) noexcept nogil:
    if is_plain(move):
        asleep.targets[origin_of(move)] |= bit(target_of(move))


cdef inline u64 obstructions(Move move) noexcept nogil:
    """The squares on which another move would have prevented this one, or changed it."""
    if move & (CASTLING | EN_PASSANT):
        return EVERYWHERE
    return TABLES.between[origin_of(move)][target_of(move)] | bit(target_of(move))


cdef inline bint stays_asleep(const SleepSet* before, u64 obstructed, Move move) noexcept nogil:
    return (before.targets[origin_of(move)] & ~obstructed) >> target_of(move) & 1


cdef inline int drop_sleepers(const SleepSet* before, Move last, Move* moves, int count) noexcept nogil:
    """Keep the moves that are still to be tried after the last one, and return their number."""
    cdef int index, kept = 0
    cdef u64 obstructed = obstructions(last)
    for index in range(count):
        moves[kept] = moves[index]
        kept += not stays_asleep(before, obstructed, moves[index])
    return kept


cdef inline int inherit_sleepers(
    const Series* series, const SleepSet* before, Move last, Move* moves, int count, SleepSet* asleep
) noexcept nogil:
    """Like `drop_sleepers`, but they begin this position's own set. One that might now give check is kept."""
    cdef const Board* board = &series.position.board
    cdef int index, origin, kept = 0, king = king_of(board, series.side ^ 1)
    cdef u64 checks, obstructed = obstructions(last), lines = piece_attacks(QUEEN, king, board.kinds[OCCUPIED])
    cdef Move move
    cdef bint sleeps
    clear(asleep)
    for index in range(count):
        move = moves[kept] = moves[index]
        origin = origin_of(move)
        checks = TABLES.knight[king] if board.pieces[origin] & 7 == KNIGHT else lines
        sleeps = stays_asleep(before, obstructed | checks, move) & (not lines & bit(origin))
        asleep.targets[origin] |= <u64>sleeps << target_of(move)
        kept += not sleeps
    return kept
