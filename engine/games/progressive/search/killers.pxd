# Killer series: what mated, or was best, in one position is likely to do so in its siblings.

from libc.string cimport memcmp, memcpy, memmove

from heterodox.engine.basics cimport NO_MOVE, Move, bit, u64
from heterodox.engine.chessboard.attacks cimport BACK_RANKS, KING, PAWN, RANK_1, TABLES, forward, piece_attacks
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport (
    CASTLING, EN_PASSANT, OCCUPIED, Board, in_check, lacks_material, origin_of, promotion_of, target_of
)
from heterodox.engine.games.progressive.mates.last_move cimport mating_move
from heterodox.engine.games.progressive.series cimport GOES_ON, REFUSED, Series, advance, series_moves

cdef enum:
    KILLER_SLOTS = 8
    LONGEST_KILLER = 24

cdef struct Killer:
    int length
    Move moves[LONGEST_KILLER]

# The one that was last of use comes first.
cdef struct Killers:
    int count
    Killer lines[KILLER_SLOTS]


cdef inline void promote_killer(Killers* killers, int index) noexcept nogil:
    if index == 0:
        return
    cdef Killer killer = killers.lines[index]
    memmove(killers.lines + 1, killers.lines, index * sizeof(Killer))
    killers.lines[0] = killer


cdef inline void remember_killer(Killers* killers, const Move* line, int length) noexcept nogil:
    cdef int index
    cdef size_t size = length * sizeof(Move)
    if length > LONGEST_KILLER:
        return
    for index in range(killers.count):
        if killers.lines[index].length == length and not memcmp(killers.lines[index].moves, line, size):
            promote_killer(killers, index)
            return
    killers.count = min(killers.count + 1, <int>KILLER_SLOTS)
    killers.lines[killers.count - 1].length = length
    memcpy(killers.lines[killers.count - 1].moves, line, size)
    promote_killer(killers, killers.count - 1)


cdef inline bint is_generated(const Series* series, Move move) noexcept nogil:
    cdef Move moves[MAX_BOARD_MOVES]
    cdef int index
    for index in range(series_moves(series, moves)):
        if moves[index] == move:
            return True
    return False


cdef inline bint is_possible(const Series* series, Move move) noexcept nogil:
    """Whether a move from another position can be made here, though it may leave the king in check."""
    cdef const Board* board = &series.position.board
    cdef int side = series.side, origin = origin_of(move), kind = board.pieces[origin] & 7
    cdef u64 steps, target = bit(target_of(move)), empty = ~board.kinds[OCCUPIED]
    if not board.sides[side] & bit(origin) or target & (board.sides[side] | board.kinds[KING]):
        return False
    if move & (CASTLING | EN_PASSANT):
        return is_generated(series, move)
    if kind != PAWN:
        return not promotion_of(move) and piece_attacks(kind, origin, ~empty) & target != 0
    steps = forward(bit(origin), side) & empty
    steps |= forward(steps & RANK_1 << (40 if side else 16), side) & empty
    steps |= TABLES.pawn[side][origin] & ~empty
    return steps & target != 0 and (promotion_of(move) != 0) == (target & BACK_RANKS != 0)


cdef inline int try_move(const Series* before, Move move, Series* after) noexcept nogil:
    """Like `advance`, for a move that may be illegal."""
    if not is_possible(before, move):
        return REFUSED
    cdef int side = before.side, effect = advance(before, move, after)
    return REFUSED if in_check(&after.position.board, side) else effect


cdef inline int replay(Series* series, const Move* killer, int length, Move* line) noexcept nogil:
    """Make those of a killer's moves that are legal, until the series ends. Writes them, and returns their number."""
    cdef Series after
    cdef int index, effect, made = 0
    for index in range(length):
        effect = try_move(series, killer[index], &after)
        if effect != REFUSED:
            series[0], line[made], made = after, killer[index], made + 1
            if effect != GOES_ON:
                break
    return made


cdef inline Move mate_after(const Series* start, const Killer* killer) noexcept nogil:
    """A move that mates after all but the last of a killer's, or NO_MOVE."""
    cdef int index
    if killer.length > start.left or (start.rules.last_only and killer.length != start.left):
        return NO_MOVE
    cdef Series series = start[0]
    for index in range(killer.length - 1):
        if try_move(&series, killer.moves[index], &series) != GOES_ON:
            return NO_MOVE
    return NO_MOVE if lacks_material(&series.position.board) else mating_move(&series)


cdef inline int killer_mate(Killers* killers, const Series* series, Move* line) noexcept nogil:
    """Write a mate that a killer gives here and return its length, or return 0."""
    cdef int index, length
    cdef Move last
    for index in range(killers.count):
        last = mate_after(series, killers.lines + index)
        if last:
            length = killers.lines[index].length
            memcpy(line, killers.lines[index].moves, length * sizeof(Move))
            line[length - 1] = last
            promote_killer(killers, index)
            return length
    return 0
