"""Finds a shortest mate within a series, or proves that there is none. It visits positions, not move orders.

It first lets any move mate as if it were the last of the series. That leaves out no true mate, and is exact unless some
moves are legal only as the last. If what it then finds can't be made legal, it counts the moves exactly.
"""

from libc.stdlib cimport free, malloc

from heterodox.engine.basics cimport NO_MOVE, Move, bit, u64
from heterodox.engine.chessboard.attacks cimport KING, PAWN
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport Position, target_of
from heterodox.engine.games.progressive.mates.cover cimport CoverBound
from heterodox.engine.games.progressive.mates.last_but_one cimport keep_preparing_moves
from heterodox.engine.games.progressive.mates.last_move cimport early_mating_move, mating_move
from heterodox.engine.games.progressive.mates.padding cimport legal_length
from heterodox.engine.games.progressive.mates.sleep_set cimport (
    SleepSet, clear, drop_sleepers, inherit_sleepers, put_to_sleep
)
from heterodox.engine.games.progressive.series cimport (
    CHECK, MAX_SERIES, Series, capturable_passed, goes_on, next_length, series_key, series_moves
)
from heterodox.engine.proof.table cimport FOREVER, Facts, Identity, ProofTable, digest_words, effort_of, recall, salted
from heterodox.engine.search.searcher cimport Searcher, count_node

cdef enum:
    # How many moves short of those left a mate may be: any number, an even number, or none.
    ANY_SLACK = 1
    EVEN_SLACK = 2
    NO_SLACK = 2 * MAX_SERIES

    LAST_BUT_ONE = 2  # moves left. Few moves are made then, so the bound saves less than it costs

    FINDER_SALT = 1 << 20  # keeps these entries apart from the prover's in the same table
    SINGLE_REPLY_SALT = 1 << 16  # a reply of one move may do what only a last move may, so fewer checks are mates
    LONGEST_SHARED = 12  # threads that share longer searches would keep each other from seeing that they are over


cdef class ExhaustiveSearch:
    def __cinit__(self, ProofTable table):
        self.table, self.bound = table, CoverBound()
        self.moves = <Move*>malloc(MAX_SERIES * MAX_BOARD_MOVES * sizeof(Move))
        self.asleep = <SleepSet*>malloc((MAX_SERIES + 1) * sizeof(SleepSet))
        if self.moves == NULL or self.asleep == NULL:
            raise MemoryError()
        clear(self.asleep)

    def __dealloc__(self):
        free(self.moves)
        free(self.asleep)

    cdef bint run(self, Searcher searcher, const Series* start, u64 budget, Move* line) noexcept nogil:
        """Write a mate to `line`. Without one, `exhausted` says whether none exists.

        The table keeps the positions that have no mate, so a later call goes on from where this one stopped.
        """
        cdef Series series = start[0]
        cdef bint only_last_mates = start.rules.last_only & CHECK != 0
        cdef int stride = 2 if only_last_mates else 1
        self.line, self.last_node, self.exhausted = line, searcher.nodes + budget, False
        self.slack = EVEN_SLACK if only_last_mates else ANY_SLACK
        self.stamp = (self.stamp >> 16) + 1 << 16 | searcher.helper_number
        series.left = (start.left - 1) % stride + 1
        while series.left <= start.left:
            if searcher.helper_number and series.left > LONGEST_SHARED:
                return False
            self.may_grow = series.left == 1 or self.slack == NO_SLACK
            if self.search(searcher, &series, 0, self.moves):
                self.length = legal_length(start, line, self.length)
                if self.length:
                    return True
                self.slack = NO_SLACK  # a short mate no longer stands for a long one
                if not only_last_mates:
                    series.left = start.left - stride  # one search of the whole series meets the early mates too
            elif searcher.aborted or searcher.nodes >= self.last_node:
                return False
            elif not self.may_grow:
                self.table.store(self.identify(&series), Facts(NO_MOVE, 0, FOREVER, effort_of(series.left), 0))
                break
            series.left += stride
        self.exhausted = True
        return False

    cdef Identity identify(self, const Series* series) noexcept nogil:
        cdef const Position* position = &series.position
        cdef u64 words[KING + 2]
        cdef int kind
        for kind in range(PAWN, KING + 1):
            words[kind] = position.board.kinds[kind]
        words[0] = position.board.sides[series.side]
        words[KING + 1] = position.castling | capturable_passed(series) | bit(32 + series.side)
        cdef int remainder = series.left if self.slack == NO_SLACK else series.left & self.slack - 1
        cdef int salt = FINDER_SALT + self.slack + remainder
        if series.rules.last_only and next_length(series) == 1:
            salt += SINGLE_REPLY_SALT
        return salted(Identity(series_key(series), digest_words(words, KING + 2)), salt)

    cdef bint search(self, Searcher searcher, const Series* series, int made, Move* moves) noexcept nogil:
        """`may_grow` is left false if a search with more moves could reach no position that this one didn't."""
        cdef u64 first_node = searcher.nodes
        if series.left == 1:
            return ends_in_mate(self, series, made)
        cdef Identity identity = self.identify(series)
        cdef Facts facts = recall(self.table, identity)
        self.may_grow |= facts.note != self.stamp and facts.ruled_out != FOREVER
        if facts.ruled_out >= series.left:
            return False
        if series.left > LAST_BUT_ONE and not self.bound.allows_mate(series, series.left):
            facts.ruled_out = series.left if self.bound.allows_mate(series, MAX_SERIES) else FOREVER
            self.may_grow |= facts.ruled_out != FOREVER
        else:
            if facts.ruled_out == 0 and ends_early_in_mate(self, series, made):
                return True
            if self.try_moves(searcher, series, made, moves):
                return True
            if searcher.aborted or searcher.nodes >= self.last_node:
                return False
            facts.ruled_out = series.left
        facts.effort, facts.note = effort_of(searcher.nodes - first_node), self.stamp
        self.table.store(identity, facts)
        return False

    cdef bint try_moves(self, Searcher searcher, const Series* series, int made, Move* moves) noexcept nogil:
        cdef Series after
        cdef Move last = self.line[made - 1] if made else NO_MOVE
        cdef SleepSet* asleep = self.asleep + made + 1
        cdef int index, count = series_moves(series, moves)
        if series.left == LAST_BUT_ONE:
            count = drop_sleepers(asleep - 1, last, moves, keep_preparing_moves(series, moves, count))
        else:
            count = inherit_sleepers(series, asleep - 1, last, moves, count, asleep)
            put_captures_first(series, moves, count)
        for index in range(count):
            self.line[made] = moves[count - 1 - index if searcher.helper_number >> made % 4 & 1 else index]
            count_node(searcher)
            if goes_on(series, self.line[made], &after):
                if self.search(searcher, &after, made + 1, moves + count):
                    return True
                put_to_sleep(asleep, self.line[made])
            if searcher.aborted or searcher.nodes >= self.last_node:
                break
        return False


cdef inline void put_captures_first(const Series* series, Move* moves, int count) noexcept nogil:
    """Any capture may prepare a mate, so it saves most to have those sleep."""
    cdef int index, captures = 0
    for index in range(count):
        if series.position.board.pieces[target_of(moves[index])]:
            moves[index], moves[captures] = moves[captures], moves[index]
            captures += 1


cdef inline bint ends_in_mate(ExhaustiveSearch search, const Series* series, int made) noexcept nogil:
    search.line[made] = mating_move(series)
    search.length = made + 1
    return search.line[made] != NO_MOVE


cdef inline bint ends_early_in_mate(ExhaustiveSearch search, const Series* series, int made) noexcept nogil:
    """With any slack, a shorter mate would have been found at an earlier depth."""
    if search.slack != NO_SLACK or series.rules.last_only & CHECK:
        return False
    search.line[made] = early_mating_move(series)
    search.length = made + 1
    return search.line[made] != NO_MOVE
