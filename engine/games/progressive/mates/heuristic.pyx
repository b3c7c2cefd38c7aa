"""A guess at how near the side to move is to a mate, which guides the beams that look for one.

It is a sum of weights, with one set for each number of moves left. benchmarks/fit_mate_heuristic.py fits them.
"""

import json
import os

from libc.string cimport memset

from heterodox.engine.basics cimport bit, lsb, msb, pop_lsb, popcount, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, DARK_SQUARES, FILE_A, FILE_H, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, distance,
    fill_forward, forward, pawn_attacks, piece_attacks, rook_attacks, sideways
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of, pieces_of
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.kernel cimport Kernel, state

cdef enum:
    STAGES = 4  # two moves left or fewer, three, four, and more
    NO_CHECK = 3  # in place of the flights that a check leaves, which are counted up to two
    FARTHEST = 5

    # Where the weights of each feature begin. Those by kind start at the pawn.
    FLIGHTS = 0  # how many squares the king can flee to, up to 5
    MOVED = FLIGHTS + 6  # how many pieces have moved, up to 5
    OWN = MOVED + 6  # each piece, by kind
    ENEMY = OWN + 5
    QUEENS = ENEMY + 5  # how many the mover has, up to 2
    NEARNESS = QUEENS + 3  # each piece that has moved, by kind and distance from the king
    RUNNER = NEARNESS + 6 * FARTHEST  # each pawn that has moved, by the moves to spare after promoting: -1 to 3
    NEXT_RUNNER = RUNNER + 5  # the same for the nearest other pawn with an open road
    STUCK_RUNNER = NEXT_RUNNER + 5  # each pawn that has moved and can't go on
    BLOCKED_RUNNER = STUCK_RUNNER + 1  # or has something in its way
    COVERED = BLOCKED_RUNNER + 1  # each square beside the king that is attacked
    COVERED_TWICE = COVERED + 1
    GUARDED = COVERED_TWICE + 1  # or that another enemy piece defends
    WEAK = GUARDED + 1  # how many are attacked and not defended, up to 2; and the same with a queen or runner
    CHECK_NOW = WEAK + 6  # the flights that the best safe check leaves
    CHECK_LATER = CHECK_NOW + 4  # the same for any square that a knight, bishop, rook or queen may yet reach
    CHECK_BY_RUNNER = CHECK_LATER + 4 * 4  # and for a new queen, by the moves to spare: 0 to 2
    SAFE_SQUARES = CHECK_BY_RUNNER + 3 * 4  # how many a queen could safely check from, up to 3
    GUARDS_ATTACKED = SAFE_SQUARES + 4  # how many of the king's defenders can be taken, up to 2
    NEAR_GUARDS = GUARDS_ATTACKED + 3  # how many it has, up to 4
    FEATURES = NEAR_GUARDS + 5

cdef struct Tally:
    int score
    const int* weights
    int* counts  # only for fitting

# The surroundings of the enemy king.
cdef struct Siege:
    int king
    u64 occupied  # without it
    u64 exits  # the squares beside it that none of its own pieces stands on
    u64 once  # the squares that the mover attacks
    u64 twice
    u64 guarded  # by the other enemy pieces
    u64 guards
    u64 checks[QUEEN + 1]  # by kind, the squares from which a check can't be taken or blocked by them

cdef int WEIGHTS[STAGES][FEATURES]
with open(os.path.join(os.path.dirname(__file__), "heuristic.json"), encoding="ascii") as file:
    WEIGHTS = json.load(file)


cdef int mate_heuristic(const Series* series) noexcept nogil:
    """It orders a search and proves nothing."""
    cdef Tally tally = Tally(0, &WEIGHTS[stage_of(series)][0], NULL)
    add_features(series, &tally)
    return tally.score


def features(Kernel kernel):
    """The stage and the score of the kernel's position, and how often it has each feature."""
    cdef const Series* series = <Series*>state(kernel)
    cdef int counts[FEATURES]
    cdef Tally tally = Tally(0, &WEIGHTS[stage_of(series)][0], &counts[0])
    memset(counts, 0, sizeof(counts))
    add_features(series, &tally)
    return stage_of(series), tally.score, bytes(<list>counts)


cdef inline int stage_of(const Series* series) noexcept nogil:
    return max(0, min(series.left - 2, STAGES - 1))


cdef inline void note(Tally* tally, int feature, int count) noexcept nogil:
    tally.score += tally.weights[feature] * count
    if tally.counts:
        tally.counts[feature] += count


cdef inline void note_up_to(Tally* tally, int first_feature, int value, int most) noexcept nogil:
    note(tally, first_feature + min(value, most), 1)


cdef inline void add_features(const Series* series, Tally* tally) noexcept nogil:
    cdef const Board* board = &series.position.board
    cdef u64 attacks[64]
    cdef Siege siege
    cdef int kind, flights, side = series.side
    survey(board, side, &siege, attacks)
    cdef u64 zone = TABLES.king[siege.king], queens = pieces_of(board, side, QUEEN)
    for kind in range(PAWN, KING):
        note(tally, OWN + kind - PAWN, popcount(pieces_of(board, side, kind)))
        note(tally, ENEMY + kind - PAWN, popcount(pieces_of(board, side ^ 1, kind)))
    note_up_to(tally, QUEENS, popcount(queens), 2)
    note_up_to(tally, FLIGHTS, popcount(siege.exits & ~siege.once), 5)
    note(tally, COVERED, popcount(zone & siege.once))
    note(tally, COVERED_TWICE, popcount(zone & siege.twice))
    note(tally, GUARDED, popcount(zone & siege.guarded))
    note_up_to(tally, GUARDS_ATTACKED, popcount(siege.guards & siege.once), 2)
    note_up_to(tally, NEAR_GUARDS, popcount(siege.guards), 4)
    note_up_to(tally, SAFE_SQUARES, popcount(siege.checks[QUEEN]), 3)
    add_checks(board, side, &siege, attacks, tally)
    cdef int spare = add_movers(series, siege.king, tally)
    if spare >= 0:
        flights = flights_left(&siege, QUEEN, siege.checks[QUEEN], siege.once)
        note(tally, CHECK_BY_RUNNER + 4 * min(spare, 2) + flights, 1)
    note_up_to(tally, WEAK + 3 * (queens != 0 or spare >= 0), popcount(zone & siege.once & ~siege.guarded), 2)


cdef inline void survey(const Board* board, int side, Siege* siege, u64* attacks) noexcept nogil:
    """`attacks` gets those of each of the mover's pieces but its pawns, by square."""
    cdef int square, king = king_of(board, side ^ 1)
    cdef u64 own = board.sides[side], enemy = board.sides[side ^ 1], pawns = board.kinds[PAWN], zone = TABLES.king[king]
    cdef u64 reach, blocks = 0, pieces = own & ~pawns, ahead = forward(own & pawns, side)
    siege.king, siege.occupied, siege.exits = king, (own | enemy) ^ bit(king), zone & ~enemy
    siege.once, siege.twice = sideways(ahead), (ahead & ~FILE_A) >> 1 & (ahead & ~FILE_H) << 1
    while pieces:
        square = pop_lsb(&pieces)
        attacks[square] = piece_attacks(board.pieces[square] & 7, square, siege.occupied)
        siege.twice |= siege.once & attacks[square]
        siege.once |= attacks[square]

    pieces, siege.guards = enemy & ~pawns & ~bit(king), 0
    while pieces:
        square = pop_lsb(&pieces)
        reach = piece_attacks(board.pieces[square] & 7, square, own | enemy)
        blocks |= reach
        siege.guards |= bit(square) if reach & zone else 0
    siege.guarded = blocks | pawn_attacks(enemy & pawns, side ^ 1)
    blocks = (blocks | forward(enemy & pawns, side ^ 1)) | siege.occupied
    cdef u64 safe = ~siege.guarded & ~own
    siege.checks[KNIGHT] = TABLES.knight[king] & safe
    siege.checks[BISHOP], siege.checks[ROOK] = bishop_attacks(king, blocks) & safe, rook_attacks(king, blocks) & safe
    siege.checks[QUEEN] = siege.checks[BISHOP] | siege.checks[ROOK]


cdef inline int flights_left(const Siege* siege, int kind, u64 squares, u64 covered) noexcept nogil:
    """The fewest after a check from one of these squares, with the others' help."""
    cdef int fewest = NO_CHECK
    cdef u64 flights = siege.exits & ~covered
    squares &= ~TABLES.king[siege.king] | covered
    while squares:
        fewest = min(fewest, 2, popcount(flights & ~piece_attacks(kind, pop_lsb(&squares), siege.occupied)))
    return fewest


cdef inline void add_checks(
    const Board* board, int side, const Siege* siege, const u64* attacks, Tally* tally
) noexcept nogil:
    cdef int kind, square, flights, later, now = NO_CHECK
    cdef u64 pieces, squares, covered
    for kind in range(KNIGHT, KING):
        pieces, later = pieces_of(board, side, kind), NO_CHECK
        if not pieces:
            continue
        while pieces:
            square = pop_lsb(&pieces)
            squares, covered = siege.checks[kind], siege.twice | siege.once & ~attacks[square]
            if kind == BISHOP:
                squares &= DARK_SQUARES if DARK_SQUARES & bit(square) else ~DARK_SQUARES
            flights = flights_left(siege, kind, squares, covered)
            later = min(later, flights)
            if flights < now:
                now = min(now, flights_left(siege, kind, squares & attacks[square], covered))
        note(tally, CHECK_LATER + 4 * (kind - KNIGHT) + later, 1)
    note(tally, CHECK_NOW + now, 1)


cdef inline int steps_to_promote(int square, int side) noexcept nogil:
    return min(square >> 3 if side else 7 - (square >> 3), 5)


cdef inline int add_movers(const Series* series, int king, Tally* tally) noexcept nogil:
    """Returns the most moves that any pawn has to spare after promoting, or -1."""
    cdef const Board* board = &series.position.board
    cdef int square, kind, spare, most_spare = -1, side = series.side
    cdef u64 pieces = series.moved, occupied = board.kinds[OCCUPIED]
    cdef u64 blocked = fill_forward(forward(occupied, side ^ 1), side ^ 1)
    note_up_to(tally, MOVED, popcount(pieces), 5)
    while pieces:
        square = pop_lsb(&pieces)
        kind = board.pieces[square] & 7
        note_up_to(tally, NEARNESS + FARTHEST * (kind - PAWN), distance(square, king) - 1, FARTHEST - 1)
        if kind != PAWN:
            continue
        spare = max(-1, series.left - steps_to_promote(square, side))
        if forward(bit(square), side) & occupied and not TABLES.pawn[side][square] & board.sides[side ^ 1]:
            note(tally, STUCK_RUNNER, 1)
            continue
        note_up_to(tally, RUNNER, spare + 1, 4)
        note(tally, BLOCKED_RUNNER, spare >= 0 and blocked & bit(square) != 0)
        most_spare = max(most_spare, spare)
    pieces = pieces_of(board, side, PAWN) & ~series.moved & ~blocked
    spare = max(-1, series.left - steps_to_promote(lsb(pieces) if side else msb(pieces), side)) if pieces else -1
    note_up_to(tally, NEXT_RUNNER, spare + 1, 4)
    return max(most_spare, spare)
