"""Move ordering in graveyard chess, where an exchange runs the chain."""

from heterodox.engine.basics cimport Move, bit, u64
from heterodox.engine.chessboard.attacks cimport KING, PAWN
from heterodox.engine.chessboard.exchange cimport VALUES, exchange_score
from heterodox.engine.chessboard.heuristics cimport BoardHeuristics
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, attackers, origin_of, promotion_of, victim_square
from heterodox.engine.games.graveyard.levels cimport (
    MAX_LEVELS, Column, Levels, board_at, level_of, move_into, read_column
)
from heterodox.engine.kernel cimport frame, state

# A piece's worth on each level, in 64ths of its worth on level 0.
cdef int LEVEL_SHARE[MAX_LEVELS]
LEVEL_SHARE[:] = [64, 26, 12, 6, 4, 3, 2, 2, 1, 1]


cdef inline int worth_to(int side, int piece, int level) noexcept nogil:
    cdef int worth = VALUES[piece & 7] * LEVEL_SHARE[level] // 64
    return worth if piece >> 3 == side else -worth


cdef int gain_of_arrival(Column* column, int side, int piece, int level, int promotion) noexcept nogil:
    """What `side` wins when its piece moves into a column, and the chain has run."""
    cdef int other, gain = -worth_to(side, piece, level)
    for other in range(column.count):
        gain -= worth_to(side, column.pieces[other], other)
    move_into(column, 8 * side + promotion if promotion else piece, level)
    for other in range(column.count):
        gain += worth_to(side, column.pieces[other], other)
    return gain


cdef int chain_score(const Levels* levels, int side, Move move) noexcept nogil:
    """What a capture or promotion wins, less what the cheapest recapture on level 0 wins back.

    A captor that stands above its victim can't be taken back at all: it would bounce, and take the next piece too.
    Without bounces, an exchange on level 0 runs as in chess.
    """
    cdef int kind, level = level_of(move), square = victim_square(move), origin = origin_of(move)
    cdef const Board* top = &levels.top.board
    cdef Column column
    cdef u64 captors
    if levels.count == 1 or not (level or levels.bounce):
        return exchange_score(top, side, move)
    read_column(levels, square, &column)
    cdef int gain = gain_of_arrival(&column, side, board_at(levels, level).pieces[origin], level, promotion_of(move))
    if (levels.bounce and column.pieces[1]) or column.pieces[0] == 0 or column.pieces[0] >> 3 != side:
        return gain
    captors = attackers(top, square, side ^ 1, top.kinds[OCCUPIED] & ~(0 if level else bit(origin)))
    for kind in range(PAWN, KING + 1):
        if captors & top.kinds[kind]:
            return gain - gain_of_arrival(&column, side ^ 1, 8 * (side ^ 1) + kind, 0, 0)
    return gain


cdef class GraveyardHeuristics(BoardHeuristics):
    cdef void score_noisy(self, const Move* moves, int* scores, int count) noexcept nogil:
        cdef int index
        for index in range(count):
            scores[index] = chain_score(<Levels*>state(self.kernel), frame(self.kernel).side, moves[index])
