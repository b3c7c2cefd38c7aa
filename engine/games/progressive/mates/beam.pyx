"""Looks for a mate within a series by a beam: after each move it keeps only the positions that look nearest to one."""

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from heterodox.engine.basics cimport NO_MOVE, Move, mix, msb, prefetch, u32, u64
from heterodox.engine.chessboard.attacks cimport QUEEN, TABLES
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport Board, Position, origin_of, promotion_of, target_of
from heterodox.engine.games.progressive.mates.cover cimport CoverBound
from heterodox.engine.games.progressive.mates.heuristic cimport mate_heuristic
from heterodox.engine.games.progressive.mates.last_move cimport mating_move
from heterodox.engine.games.progressive.mates.padding cimport legal_length
from heterodox.engine.games.progressive.series cimport CHECK, Series, advance, goes_on, series_moves
from heterodox.engine.search.heap cimport Heap, Step, admits, offer, sort_best_first
from heterodox.engine.search.searcher cimport Searcher, count_node

cdef enum:
    LONGEST_LINE = 24
    # The table of positions seen is cleared for each run, so a narrow beam uses only part of it.
    FEWEST_SEEN_SLOTS = 1 << 9
    SEEN_SLOTS = 1 << 17
    SLOTS_PER_POSITION = 32

    LAST_LAYER = 2  # the moves that its positions have left
    WIDENING = 2  # the beam doubles for each of so many last layers, where a position costs least to follow up
    CROWDING = 15  # what a position's score loses each time that the number of its like doubles


cdef class MateBeam:
    def __cinit__(self, CoverBound bound):
        self.bound = bound
        self.layers = <Series*>malloc(2 * WIDEST_BEAM * sizeof(Series))
        self.trail = <Step*>malloc(LONGEST_LINE * WIDEST_BEAM * sizeof(Step))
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
        if start.left > LONGEST_LINE:
            current.left = LONGEST_LINE - (start.left - LONGEST_LINE) % 2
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


cdef void prepare(MateBeam beam, int width, Move* line) noexcept nogil:
    cdef int slots = FEWEST_SEEN_SLOTS
    beam.width, beam.line = min(width, <int>WIDEST_BEAM), line
    while slots < SEEN_SLOTS and slots <= SLOTS_PER_POSITION * beam.width:
        slots *= 2
    beam.seen_mask = slots - 1
    memset(beam.seen, 0, slots * sizeof(u64))


cdef bint is_whole(MateBeam beam, const Series* start) noexcept nogil:
    beam.length = legal_length(start, beam.line, beam.length)
    return beam.length > 0


cdef inline bint expand(MateBeam beam, Searcher searcher, const Series* series, int parent, int made) noexcept nogil:
    """Offer each move to the frontier, and say whether a mate follows one at once."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Move last
    cdef Series after
    cdef u64 keys[MAX_BOARD_MOVES]
    cdef int index, score, count = series_moves(series, moves)
    cdef bint wrong_parity = series.rules.last_only & CHECK != 0 and series.left % 2 != 0
    for index in range(count):
        keys[index] = key_after(&series.position, moves[index]) + wrong_parity
        prefetch(beam.seen + (keys[index] & beam.seen_mask))
    for index in range(count):
        count_node(searcher)
        if not is_new(beam, keys[index]) or not goes_on(series, moves[index], &after):
            continue
        if after.left > 1:
            score = mate_heuristic(&after)
            if admits(&beam.frontier, score):
                score -= crowding(beam, &after)
            if not admits(&beam.frontier, score) or not beam.bound.allows_mate(&after, after.left):
                continue
            offer(&beam.frontier, Step(score, parent, made, moves[index]))
        last = NO_MOVE if wrong_parity else mating_move(&after)
        if last:
            write_line(beam, Step(0, parent, made, moves[index]), last)
            return True
    return False


cdef inline u64 key_after(const Position* position, Move move) noexcept nogil:
    """Near enough to tell which positions the beam has met, without making the move."""
    cdef int piece = position.board.pieces[origin_of(move)], target = target_of(move)
    cdef int victim = position.board.pieces[target]
    cdef u64 key = position.key ^ TABLES.keys[piece][origin_of(move)] ^ (TABLES.keys[victim][target] if victim else 0)
    return key ^ TABLES.keys[piece & 8 | promotion_of(move) if promotion_of(move) else piece][target]


cdef inline int crowding(MateBeam beam, const Series* series) noexcept nogil:
    """One idea must not fill the beam, so positions cost more as they share their movers, or their victims."""
    cdef const Board* board = &series.position.board
    cdef u32* movers = &beam.crowds[0][mix(beam.first_squares & ~board.sides[series.side]) % CROWD_SLOTS]
    cdef u32* victims = &beam.crowds[1][mix(board.sides[series.side ^ 1] + mix(board.kinds[QUEEN])) % CROWD_SLOTS]
    movers[0] += 1
    victims[0] += 1
    return CROWDING * (msb(movers[0]) + msb(victims[0]))


cdef inline bint is_new(MateBeam beam, u64 key) noexcept nogil:
    """It may forget a position, which only costs a duplicate."""
    cdef u64* slot = beam.seen + (key & beam.seen_mask)
    if slot[0] == key:
        return False
    slot[0] = key
    return True


cdef void write_line(MateBeam beam, Step step, Move last) noexcept nogil:
    beam.length = step.made + 2
    beam.line[step.made + 1] = last
    while step.made:
        beam.line[step.made] = step.move
        step = beam.trail[(step.made - 1) * beam.width + step.parent]
    beam.line[0] = step.move
