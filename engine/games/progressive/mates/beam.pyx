"""Looks for a mate within a series by a beam: after each move it keeps only the positions that look nearest to one.

Each move that it weighs counts as a node, though most are never made.
"""

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from heterodox.engine.basics cimport NO_MOVE, Move, u64
from heterodox.engine.chessboard.attacks cimport TABLES
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport Position, origin_of, promotion_of, target_of
from heterodox.engine.games.progressive.mates.heuristic cimport mate_heuristic
from heterodox.engine.games.progressive.mates.last_but_one cimport keep_preparing_moves
from heterodox.engine.games.progressive.mates.last_move cimport mating_move
from heterodox.engine.games.progressive.mates.padding cimport legal_length
from heterodox.engine.games.progressive.series cimport CHECK, MAX_SERIES, Series, advance, goes_on, series_moves
from heterodox.engine.kernel cimport Kernel, state
from heterodox.engine.search.gains cimport forget_gains, may_gain, note_gain
from heterodox.engine.search.heap cimport Heap, Step, offer, sort_best_first, write_steps
from heterodox.engine.search.searcher cimport Searcher, count_node
from heterodox.engine.search.seen cimport forget_seen, is_new

cdef enum:
    FEWEST_SEEN_SLOTS = 1 << 9
    SEEN_SLOTS = 1 << 17
    SLOTS_PER_POSITION = 16

    LAST_LAYER = 2  # the moves that its positions have left
    WIDENING = 3  # the beam doubles for each of so many last layers, where a position costs least to follow up
    # A position loses its parent's score, divided by this. So a move must bring something, and no idea fills the beam.
    PARENT_DIVISOR = 3
    MARGIN = 60  # a move is made only if it has gained so much more elsewhere than it needs to here


cdef class MateBeam:
    def __cinit__(self):
        self.layers = <Series*>malloc(2 * WIDEST_BEAM * sizeof(Series))
        self.trail = <Step*>malloc(LONGEST_LINE * WIDEST_BEAM * sizeof(Step))
        self.seen.keys = <u64*>malloc(SEEN_SLOTS * sizeof(u64))
        if self.layers == NULL or self.trail == NULL or self.seen.keys == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.layers)
        free(self.trail)
        free(self.seen.keys)

    cdef bint run(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil:
        """Write a mate of two moves or more to `line`, if one is found."""
        cdef int made, index, room, count = 1
        cdef Step step
        prepare(self, width << WIDENING, line)
        cdef Series* current = self.layers
        cdef Series* following = self.layers + self.width
        current[0] = start[0]
        if start.left > LONGEST_LINE:
            current.left = LONGEST_LINE - (start.left - LONGEST_LINE) % 2
        for made in range(current.left - 1):
            room = min(self.width, width << max(0, WIDENING + LAST_LAYER - (current.left - 1)))
            self.frontier = Heap(self.trail + made * self.width, 0, room, False)
            forget_gains(&self.gains)
            for index in range(count):
                if follow_up(self, searcher, start, current + index, index, made):
                    return True
                if searcher.aborted:
                    return False
            sort_best_first(&self.frontier)
            count = self.kept[made] = self.frontier.count
            if count == 0:
                break
            for index in range(count):
                step = self.frontier.steps[index]
                advance(current + step.parent, step.move, following + index)
            current, following = following, current
        return False

    def lines(self, Kernel kernel, int width):
        """For fitting the heuristic: after each move from the kernel's position, the lines that are kept."""
        cdef Move line[MAX_SERIES]
        cdef Searcher searcher = Searcher.__new__(Searcher)
        cdef Step step
        searcher.next_poll = <u64>-1
        self.run(searcher, <Series*>state(kernel), width, line)
        layers = [[()]]
        for made in range(LONGEST_LINE):
            layers.append([])
            for index in range(self.kept[made]):
                step = self.trail[made * self.width + index]
                layers[made + 1].append((*layers[made][step.parent], step.move))
        return layers[1:]


cdef void prepare(MateBeam beam, int width, Move* line) noexcept nogil:
    beam.width, beam.line = min(width, <int>WIDEST_BEAM), line
    memset(beam.kept, 0, sizeof(beam.kept))
    forget_seen(&beam.seen, SLOTS_PER_POSITION * beam.width, FEWEST_SEEN_SLOTS, SEEN_SLOTS)


cdef inline bint follow_up(
    MateBeam beam, Searcher searcher, const Series* start, const Series* series, int parent, int made
) noexcept nogil:
    """Whether there is a mate in one move, or in the last two. With more left, they are offered to the frontier."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Step arrival = beam.trail[(made - 1) * beam.width + parent] if made else Step(0, 0, 0, NO_MOVE)
    if made and not has_wrong_parity(series) and ends_in_mate(beam, start, series, arrival):
        return True
    cdef int count = series_moves(series, moves)
    searcher.nodes += count
    count_node(searcher)
    cdef Step step = Step(arrival.score, parent, made, NO_MOVE)
    if series.left == LAST_LAYER:
        return finish(beam, start, series, step, moves, keep_preparing_moves(series, moves, count))
    expand(beam, series, step, moves, keep_promising_moves(beam, arrival.score, moves, count))
    return False


cdef inline bint has_wrong_parity(const Series* series) noexcept nogil:
    """Where only a last move may check, a mate in one can be padded only by an even number of moves."""
    return series.rules.last_only & CHECK != 0 and series.left % 2 == 0


cdef inline int keep_promising_moves(MateBeam beam, int score, Move* moves, int count) noexcept nogil:
    """Leaves out those that have gained too little in other positions to get into the frontier from this one."""
    if beam.frontier.count < beam.frontier.capacity:
        return count
    cdef int index, kept = 0, needed = beam.frontier.steps[0].score - score + MARGIN
    for index in range(count):
        moves[kept] = moves[index]
        kept += may_gain(&beam.gains, moves[index], needed)
    return kept


cdef inline void expand(MateBeam beam, const Series* series, Step step, const Move* moves, int count) noexcept nogil:
    """`step` has the position's own score."""
    cdef Series after
    cdef int index, before = step.score
    for index in range(count):
        step.move = moves[index]
        if leads_to_new(beam, series, step.move, &after):
            step.score = mate_heuristic(&after) - before // PARENT_DIVISOR
            note_gain(&beam.gains, step.move, step.score - before, False)
            offer(&beam.frontier, step)


cdef inline bint finish(
    MateBeam beam, const Series* start, const Series* series, Step step, const Move* moves, int count
) noexcept nogil:
    cdef Series after
    cdef int index
    for index in range(count):
        step.move = moves[index]
        if leads_to_new(beam, series, step.move, &after) and ends_in_mate(beam, start, &after, step):
            return True
    return False


cdef inline bint leads_to_new(MateBeam beam, const Series* series, Move move, Series* after) noexcept nogil:
    cdef u64 key = key_after(&series.position, move) + has_wrong_parity(series)
    return is_new(&beam.seen, key) and goes_on(series, move, after)


cdef inline u64 key_after(const Position* position, Move move) noexcept nogil:
    """Near enough to tell which positions the beam has met, without making the move."""
    cdef int piece = position.board.pieces[origin_of(move)], target = target_of(move)
    cdef int victim = position.board.pieces[target]
    cdef u64 key = position.key ^ TABLES.keys[piece][origin_of(move)] ^ (TABLES.keys[victim][target] if victim else 0)
    return key ^ TABLES.keys[piece & 8 | promotion_of(move) if promotion_of(move) else piece][target]


cdef inline bint ends_in_mate(MateBeam beam, const Series* start, const Series* series, Step arrival) noexcept nogil:
    """Whether one more move mates, in a line that can be made legal."""
    cdef Move last = mating_move(series)
    if not last:
        return False
    write_steps(beam.trail, beam.width, arrival, beam.line)
    beam.line[arrival.made + 1] = last
    beam.length = legal_length(start, beam.line, arrival.made + 2)
    return beam.length > 0
