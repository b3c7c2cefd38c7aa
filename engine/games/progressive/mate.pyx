"""Looks for a mate within one series: likely ones by a beam, and all of them by a depth-first search."""

from libc.string cimport memcpy, memmove

from heterodox.engine.basics cimport NO_MOVE, Move, bit, magnitude, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport KNIGHT, PAWN, TABLES
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport (
    Board, has_officer, king_of, origin_of, pieces_of, promotion_of, target_of
)
from heterodox.engine.games.progressive.series cimport (
    CHECKS, GOES_ON, ITALIAN, REFUSED, Series, advance, can_move, key_with_moves_left, series_moves
)
from heterodox.engine.kernel cimport duplicate, state, unmake
from heterodox.engine.search.beam cimport MAX_WIDTH
from heterodox.engine.search.scores cimport mate_in
from heterodox.engine.search.searcher cimport Searcher, count_node
from heterodox.engine.search.table cimport UPPER_BOUND, Entry, probe

cdef enum:
    LONGEST_MATE = 32
    # The full search's nodes for each unit of a beam's width: beside a beam, and in place of one.
    NODES_PER_WIDTH = 16
    ALL_NODES_PER_WIDTH = 256


cdef bint mates(const Series* start, const Move* line, int length) noexcept nogil:
    """Whether a line is legal and ends in mate when it is all that is left of the series."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series series = start[0]
    cdef int made, index, effect = GOES_ON
    series.left = length
    for made in range(length):
        if effect != GOES_ON:
            return False
        effect = REFUSED
        for index in range(series_moves(&series, moves)):
            if moves[index] == line[made]:
                effect = advance(&series, line[made], &series)
    return effect == CHECKS and not can_move(&series)


cdef inline bint may_check(const Series* series, Move move) noexcept nogil:
    """False only for a move that certainly gives no check: it neither leaves nor reaches a line or leap to the king."""
    cdef const Board* board = &series.position.board
    cdef int king = king_of(board, series.side ^ 1), target = target_of(move)
    cdef int kind = board.pieces[origin_of(move)] & 7
    if move >> 16 or TABLES.line[king][origin_of(move)]:  # a promotion, en passant, castling, or perhaps a discovery
        return True
    return TABLES.knight[king] & bit(target) != 0 if kind == KNIGHT else TABLES.line[king][target] != 0


cdef inline bint can_reach_check(const Series* series) noexcept nogil:
    """A sound bound for a side with only pawns: one must have the moves to attack the king, or to promote."""
    cdef const Board* board = &series.position.board
    cdef int side = series.side, king = king_of(board, side ^ 1) ^ 56 * side, square, reach, ahead
    cdef u64 pawns = pieces_of(board, side, PAWN)
    if has_officer(board, side):
        return True
    while pawns:
        square = pop_lsb(&pawns) ^ 56 * side
        reach = series.left + (square >> 3 == 1)
        ahead = (king >> 3) - 1 - (square >> 3)
        if 7 - (square >> 3) <= reach or (0 < ahead <= reach and magnitude((king & 7) - (square & 7)) <= ahead + 1):
            return True
    return False


cdef class MateFinder:
    cdef bint find(self, Searcher searcher, int width) noexcept nogil:
        """Leave in `line` a mating series from the kernel's position. Without one, `exhausted` says if none exists.

        The effort is that of a beam of this width. Beyond the widest beam, all of it goes to the full search.
        """
        cdef const Series* start = <Series*>state(searcher.kernel)
        cdef bint too_wide = width >= 2 * MAX_WIDTH
        if self.exhaust(searcher, start, <u64>width * (ALL_NODES_PER_WIDTH if too_wide else NODES_PER_WIDTH)):
            return True
        return not (self.exhausted or too_wide or searcher.aborted) and self.hunt(searcher, start, width)

    cdef bint hunt(self, Searcher searcher, const Series* start, int width) noexcept nogil:
        cdef int left = start.left
        if left > LONGEST_MATE:
            left = LONGEST_MATE - (left - LONGEST_MATE) % 2
        self.beam.first_moves, self.beam.first_move_count = self.first_moves, self.first_move_count
        duplicate(searcher.kernel)
        (<Series*>state(searcher.kernel)).left = left
        self.beam.run(searcher, left, width, 1, mate_in(1))
        unmake(searcher.kernel)
        if self.beam.endings.count == 0:
            self.exhausted = self.beam.is_complete() and left == start.left
            return False
        self.length = self.beam.write_line(0, self.line)
        return start.style != ITALIAN or self.length == start.left or self.pad(start)

    cdef bint exhaust(self, Searcher searcher, const Series* start, u64 budget) noexcept nogil:
        """Shortest first. The table keeps the positions that have no mate, so a later call goes on from there."""
        cdef Series series = start[0]
        cdef bint must_fill = start.style == ITALIAN
        cdef int length
        self.last_node = searcher.nodes + budget
        self.exhausted = False
        for length in range(1, min(start.left, <int>LONGEST_MATE) + 1):
            if must_fill and (start.left - length) % 2:
                continue
            series.left = length
            if self.search(searcher, &series, 0):
                if not must_fill or length == start.left or self.pad(start):
                    return True
            if searcher.aborted or searcher.nodes >= self.last_node:
                return False
        self.exhausted = start.left <= LONGEST_MATE
        return False

    cdef bint search(self, Searcher searcher, const Series* series, int made) noexcept nogil:
        cdef Move moves[MAX_BOARD_MOVES]
        cdef Series after
        cdef Entry entry
        cdef int index, effect, count
        cdef bint restricted = made == 0 and self.first_move_count
        cdef u64 key = key_with_moves_left(series) + series.fresh
        if not can_reach_check(series) or probe(searcher.table, key, &entry):
            return False
        if restricted:
            count = self.first_move_count
            memcpy(moves, self.first_moves, count * sizeof(Move))
        else:
            count = series_moves(series, moves)
        for index in range(count):
            if series.left == 1 and not may_check(series, moves[index]):
                continue
            effect = advance(series, moves[index], &after)
            count_node(searcher)
            self.line[made] = moves[index]
            if effect == CHECKS and not can_move(&after):
                self.length = made + 1
                return True
            if effect == GOES_ON and self.search(searcher, &after, made + 1):
                return True
            if searcher.aborted or searcher.nodes >= self.last_node:
                return False
        if not restricted:
            searcher.table.store(key, Entry(NO_MOVE, 0, 0, series.left, UPPER_BOUND))
        return False

    cdef bint pad(self, const Series* start) noexcept nogil:
        """An Italian mate must be the last move of a full series, so fill it up by moving a piece out and back."""
        cdef Move moves[MAX_BOARD_MOVES]
        cdef Move trial[LONGEST_MATE + 2]
        cdef Series series = start[0]
        cdef int place, index, filler, spare = start.left - self.length
        for place in range(self.length):
            memcpy(trial, self.line, place * sizeof(Move))
            memcpy(trial + place + 2, self.line + place, (self.length - place) * sizeof(Move))
            for index in range(series_moves(&series, moves) if place or not self.first_move_count else 0):
                if promotion_of(moves[index]):  # it could not be made a second time
                    continue
                trial[place] = moves[index]
                trial[place + 1] = target_of(moves[index]) | origin_of(moves[index]) << 6
                if mates(start, trial, self.length + 2):
                    memmove(self.line + place + spare, self.line + place, (self.length - place) * sizeof(Move))
                    for filler in range(spare):
                        self.line[place + filler] = trial[place + filler % 2]
                    self.length = start.left
                    return True
            advance(&series, self.line[place], &series)
        return False
