"""Looks for a mate within a series by a beam: after each move it keeps only the positions that look nearest to one."""

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from heterodox.engine.basics cimport NO_MOVE, Move, mix, msb, prefetch, u32, u64
from heterodox.engine.chessboard.attacks cimport QUEEN, TABLES
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport Board, Position, origin_of, promotion_of, target_of
from heterodox.engine.games.progressive.cover cimport CoverBound
from heterodox.engine.games.progressive.last_move cimport mating_move
from heterodox.engine.games.progressive.padding cimport pad
from heterodox.engine.games.progressive.prospect cimport mate_prospect
from heterodox.engine.games.progressive.series cimport ITALIAN, Series, advance, goes_on, series_moves
from heterodox.engine.search.heap cimport Heap, Step, admits, offer, sort_best_first
from heterodox.engine.search.searcher cimport Searcher, count_node

cdef enum:
    LONGEST_HUNT = 24
    # The table of positions seen is cleared for each run, so a narrow beam uses only part of it.
    FEWEST_SEEN_SLOTS = 1 << 9
    SEEN_SLOTS = 1 << 17
    SLOTS_PER_POSITION = 32

    LAST_LAYER = 2  # the moves that its positions have left
    WIDENING = 2  # the beam doubles for each of so many last layers, where a position costs least to follow up
    CROWDING = 15  # what a position's score loses each time that the number of its like doubles


cdef class MateHunt:
    def __cinit__(self, CoverBound bound):
        self.bound = bound
        self.layers = <Series*>malloc(2 * WIDEST_HUNT * sizeof(Series))
        self.trail = <Step*>malloc(LONGEST_HUNT * WIDEST_HUNT * sizeof(Step))
        self.seen = <u64*>malloc(SEEN_SLOTS * sizeof(u64))
        if self.layers == NULL or self.trail == NULL or self.seen == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.layers)
        free(self.trail)
        free(self.seen)

    cdef bint run(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil:
        """Write a mate of two moves or more to `line`, if one is found."""
        cdef int made, index, room, count = 1
        cdef Step step
        prepare(self, width << WIDENING, line)
        cdef Series* current = self.layers
        cdef Series* following = self.layers + self.width
        current[0] = start[0]
        self.first_squares = start.position.board.sides[start.side]
        if start.left > LONGEST_HUNT:
            current.left = LONGEST_HUNT - (start.left - LONGEST_HUNT) % 2
        for made in range(current.left - 1):
            room = min(self.width, width << max(0, WIDENING + LAST_LAYER - (current.left - 1)))
            self.frontier = Heap(self.trail + made * self.width, 0, room, False)
            memset(self.crowds, 0, sizeof(self.crowds))
            for index in range(count):
                if expand(self, searcher, current + index, index, made) and is_whole(self, start):
                    return True
                if searcher.aborted:
                    return False
            sort_best_first(&self.frontier)
            count = self.frontier.count
            for index in range(count):
                step = self.frontier.steps[index]
                advance(current + step.parent, step.move, following + index)
            current, following = following, current
        return False


cdef void prepare(MateHunt hunt, int width, Move* line) noexcept nogil:
    cdef int slots = FEWEST_SEEN_SLOTS
    hunt.width, hunt.line = min(width, <int>WIDEST_HUNT), line
    while slots < SEEN_SLOTS and slots <= SLOTS_PER_POSITION * hunt.width:
        slots *= 2
    hunt.seen_mask = slots - 1
    memset(hunt.seen, 0, slots * sizeof(u64))


cdef bint is_whole(MateHunt hunt, const Series* start) noexcept nogil:
    if start.style != ITALIAN:
        return True
    if not pad(start, hunt.line, hunt.length):
        return False
    hunt.length = start.left
    return True


cdef inline bint expand(MateHunt hunt, Searcher searcher, const Series* series, int parent, int made) noexcept nogil:
    """Offer each move to the frontier, and say whether a mate follows one at once."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Move last
    cdef Series after
    cdef u64 keys[MAX_BOARD_MOVES]
    cdef int index, score, count = series_moves(series, moves)
    cdef bint wrong_parity = series.style == ITALIAN and series.left % 2
    for index in range(count):
        keys[index] = key_after(&series.position, moves[index]) + wrong_parity
        prefetch(hunt.seen + (keys[index] & hunt.seen_mask))
    for index in range(count):
        count_node(searcher)
        if not is_new(hunt, keys[index]) or not goes_on(series, moves[index], &after):
            continue
        if after.left > 1:
            score = mate_prospect(&after)
            if admits(&hunt.frontier, score):
                score -= crowding(hunt, &after)
            if not admits(&hunt.frontier, score) or not hunt.bound.allows_mate(&after, after.left):
                continue
            offer(&hunt.frontier, Step(score, parent, made, moves[index]))
        last = NO_MOVE if wrong_parity else mating_move(&after)
        if last:
            write_line(hunt, Step(0, parent, made, moves[index]), last)
            return True
    return False


cdef inline u64 key_after(const Position* position, Move move) noexcept nogil:
    """Near enough to tell which positions the beam has met, without making the move."""
    cdef int piece = position.board.pieces[origin_of(move)], target = target_of(move)
    cdef int victim = position.board.pieces[target]
    cdef u64 key = position.key ^ TABLES.keys[piece][origin_of(move)] ^ (TABLES.keys[victim][target] if victim else 0)
    return key ^ TABLES.keys[piece & 8 | promotion_of(move) if promotion_of(move) else piece][target]


cdef inline int crowding(MateHunt hunt, const Series* series) noexcept nogil:
    """One idea must not fill the beam, so positions cost more as they share their movers, or their victims."""
    cdef const Board* board = &series.position.board
    cdef u32* movers = &hunt.crowds[0][mix(hunt.first_squares & ~board.sides[series.side]) % CROWD_SLOTS]
    cdef u32* victims = &hunt.crowds[1][mix(board.sides[series.side ^ 1] + mix(board.kinds[QUEEN])) % CROWD_SLOTS]
    movers[0] += 1
    victims[0] += 1
    return CROWDING * (msb(movers[0]) + msb(victims[0]))


cdef inline bint is_new(MateHunt hunt, u64 key) noexcept nogil:
    """It may forget a position, which only costs a duplicate."""
    cdef u64* slot = hunt.seen + (key & hunt.seen_mask)
    if slot[0] == key:
        return False
    slot[0] = key
    return True


cdef void write_line(MateHunt hunt, Step step, Move last) noexcept nogil:
    hunt.length = step.made + 2
    hunt.line[step.made + 1] = last
    while step.made:
        hunt.line[step.made] = step.move
        step = hunt.trail[(step.made - 1) * hunt.width + step.parent]
    hunt.line[0] = step.move
