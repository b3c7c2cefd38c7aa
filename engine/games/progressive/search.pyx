"""The search of progressive chess. It chooses among whole series, by the best reply that it can find to each.

Each depth doubles the effort: wider beams for both sides, more series tried, and more nodes to look for mates.
"""

from collections import namedtuple

from libc.string cimport memcpy

from heterodox.engine.basics cimport NO_MOVE, PROVED, UNBOUNDED, Move, u64
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport move_text
from heterodox.engine.games.progressive.goals cimport Ghosts, GoodSeries
from heterodox.engine.games.progressive.mate cimport MateFinder
from heterodox.engine.games.progressive.series cimport MAX_SERIES, Series, can_move, series_key
from heterodox.engine.kernel cimport DRAWN, Frame, Kernel, duplicate, frame, make_in_place, state, unmake
from heterodox.engine.search.beam cimport Beam, Goal
from heterodox.engine.search.scores cimport is_decisive, mate_in, mated_in, unproved
from heterodox.engine.search.searcher cimport Searcher, variety_bonus
from heterodox.engine.search.table cimport UPPER_BOUND, Entry, probe

cdef enum:
    DEEPEST = 40
    WIDEST_LEVEL = 20  # beams double up to this depth
    MATE_LEVEL = 28  # and the effort to find mates up to this one
    FALLBACK_DEPTH = 4  # `go mate 1` compares series only this far, to have one to fall back on
    GHOST_DEPTH = 6  # from here on, a search that isn't asked for a mate also looks for one in two series
    GHOST_LAG = 4  # but with the effort of so many depths before
    ENDINGS_PER_TRIAL = 8
    MOST_REPLIES = 2048
    SPARE_GLANCES = 32  # further series for Variety to choose among at the first depth
    LONGEST_REPLY_SHOWN = 50  # the rules check every move that is shown, and that takes the time of the search

Choice = namedtuple("Choice", "score series reply")


cdef tuple as_tuple(const Move* line, int length):
    return tuple([line[index] for index in range(length)])


cdef inline Series* current(Kernel kernel) noexcept nogil:
    return <Series*>state(kernel)


cdef void enter(Kernel kernel, const Move* line, int length) noexcept nogil:
    """Step to the position after a series. One `unmake` comes back."""
    cdef int index
    duplicate(kernel)
    for index in range(length):
        make_in_place(kernel, line[index])


cdef enter_series(Kernel kernel, tuple series):
    duplicate(kernel)
    for move in series:
        make_in_place(kernel, move)


cdef list best_first(list ranked, int wanted):
    """`ranked` has pairs of a score with its bonus for variety, and a choice."""
    return sorted(ranked, key=_first, reverse=True)[:wanted]


def _first(pair):
    return pair[0]


cdef class SeriesSearch(Searcher):
    cdef Beam own
    cdef Beam replies
    cdef Goal good_series
    cdef Goal ghosts
    cdef MateFinder finder
    cdef Move first_moves[MAX_BOARD_MOVES]
    cdef Move line[MAX_SERIES]
    cdef int line_length

    def __init__(self, text, evaluator, table):
        super().__init__(text, evaluator, table)
        self.good_series, self.ghosts = GoodSeries(evaluator), Ghosts(evaluator)
        self.own = Beam(self.good_series)
        self.replies = Beam(self.good_series, self.own)
        self.finder = MateFinder()
        self.own.first_moves = self.finder.first_moves = self.first_moves

    cdef choose(self, object limits):
        cdef int depth
        self.finder.table.clear()
        self.own.first_move_count = 0
        for text in dict.fromkeys(limits.moves):
            self.first_moves[self.own.first_move_count] = self.text.find_part(text)
            self.own.first_move_count += 1

        cdef list best = self.glance(limits.lines)
        self.show(1, best)
        for depth in range(2, min(limits.depth or DEEPEST, DEEPEST) + 1):
            if self.aborted or (best[0].score > PROVED and limits.lines == 1):
                break
            if depth > 2 and self.control.should_finish(best[0].score < -PROVED):
                break
            favourites = [choice.series for choice in best]
            if self.helper_number:  # it only judges series, and so gets ahead of the main search
                best = self.compare(depth, limits.lines, favourites) or best
                continue
            mate = self.find_mate(depth)
            ruled_out = self.finder.exhausted
            if mate and limits.lines == 1:
                found = [Choice(mate_in(1), mate, ())]
            elif limits.mate == 1 and not ruled_out and depth > FALLBACK_DEPTH:
                continue
            else:
                found = self.compare(depth, limits.lines, [mate, *favourites] if mate else favourites)
            if found and found[0].score < PROVED:
                found = self.with_ghost_mate(found, depth, limits)
            if found:
                best = found
                self.show(depth, best)
            if limits.mate and (best[0].score > PROVED or (limits.mate == 1 and ruled_out)):
                break

    cdef list glance(self, int wanted):
        """The series that look best with no thought of the reply. No limit cuts this short."""
        cdef int index, score, keep = wanted + (SPARE_GLANCES if self.noise else 0)
        cdef list ranked = []
        with nogil:
            self.own.run(self, current(self.kernel).left, 1, keep, UNBOUNDED)
        for index in range(self.own.endings.count):
            score, series = self.own.endings.steps[index].score, self.ending(index)
            ranked.append((score + variety_bonus(self, self.key_after(series)), Choice(score, series, ())))
        return [choice for _, choice in best_first(ranked, wanted)]

    cdef tuple ending(self, int index):
        return as_tuple(self.line, self.own.write_line(index, self.line))

    cdef u64 key_after(self, tuple series):
        enter_series(self.kernel, series)
        cdef u64 key = series_key(current(self.kernel))
        unmake(self.kernel)
        return key

    # Mates

    cdef tuple find_mate(self, int depth):
        cdef bint found
        self.finder.first_move_count = self.own.first_move_count
        with nogil:
            found = self.finder.find(self, 4 << min(depth, <int>MATE_LEVEL))
        self.finder.first_move_count = 0
        return as_tuple(self.finder.line, self.finder.length) if found else ()

    cdef list with_ghost_mate(self, list found, int depth, object limits):
        if limits.mate == 1 or (not limits.mate and depth < GHOST_DEPTH):
            return found
        ghost = self.find_ghost_mate(depth if limits.mate else depth - GHOST_LAG)
        if ghost is None:
            return found
        others = [choice for choice in found if self.key_after(choice.series) != self.key_after(ghost.series)]
        return [ghost] + others[:limits.lines - 1]

    cdef find_ghost_mate(self, int depth):
        """A series that cuts the opponent's to one move, after which there is always a mate; or None."""
        cdef int index, level = min(depth, <int>WIDEST_LEVEL)
        cdef bint proved = False
        self.own.goal = self.ghosts
        with nogil:
            self.own.run(self, current(self.kernel).left, 4 << level, 1 + (1 << level // 2), UNBOUNDED)
            for index in range(self.own.endings.count):
                enter(self.kernel, self.line, self.own.write_line(index, self.line))
                proved = can_move(current(self.kernel)) and self.mates_after_every_reply(2 << level * 2 // 3)
                unmake(self.kernel)
                if proved or self.aborted:
                    break
        self.own.goal = self.good_series
        if not proved:
            return None
        reply = as_tuple(self.line, self.line_length)
        return Choice(mate_in(3), self.ending(index), reply)

    cdef bint mates_after_every_reply(self, int width) noexcept nogil:
        """Only where there are few enough replies to list them all. Leaves one of them in `line`."""
        cdef int index
        cdef bint mates
        if frame(self.kernel).verdict == DRAWN:
            return False
        self.replies.run(self, current(self.kernel).left, MOST_REPLIES, MOST_REPLIES, mate_in(1))
        if not self.replies.is_complete():
            return False
        for index in range(self.replies.endings.count):
            self.line_length = self.replies.write_line(index, self.line)
            enter(self.kernel, self.line, self.line_length)
            mates = self.line_length > 0 and frame(self.kernel).part == 0 and frame(self.kernel).verdict != DRAWN
            mates = mates and self.finder.find(self, width)
            unmake(self.kernel)
            if not mates:
                return False
        return True

    # Comparing series

    cdef list compare(self, int depth, int wanted, list favourites):
        """The best series at this depth. The favourites are tried first, so that a cut-short answer is no worse."""
        cdef int score, bonus, alpha = -UNBOUNDED, level = min(depth, <int>WIDEST_LEVEL)
        cdef int trials = wanted + (2 << level // 2), enough = mate_in(1) if wanted == 1 else UNBOUNDED
        cdef bint all_tried = False
        cdef list ranked = []
        cdef set reached = set()
        with nogil:
            self.own.run(self, current(self.kernel).left, 1 << level, ENDINGS_PER_TRIAL * trials, enough)
        if self.own.endings.count and self.own.endings.steps[0].score > PROVED:
            favourites = [self.ending(0)] + favourites
        for candidate in favourites + self.order_of_endings(trials):
            series = candidate if isinstance(candidate, tuple) else self.ending(candidate)
            key = self.key_after(series)
            if key in reached:
                continue
            reached.add(key)
            bonus = variety_bonus(self, key)
            score = self.score_series(series, alpha if is_decisive(alpha) else alpha - bonus, depth)
            if self.aborted and score < PROVED:
                break
            with_bonus = score if is_decisive(score) else score + bonus
            if with_bonus > alpha:
                choice = Choice(score, series, as_tuple(self.line, self.line_length))
                ranked = best_first(ranked + [(with_bonus, choice)], wanted)
                if len(ranked) == wanted:
                    alpha = ranked[wanted - 1][0]
            # A series that allows mate doesn't use up a trial: there must be one that doesn't, if it can be found.
            trials -= score > -PROVED
            if trials == 0 or alpha > PROVED:
                break
        else:
            all_tried = self.own.is_complete()
        cdef list found = [choice for _, choice in ranked]
        if found and found[0].score < -PROVED and not all_tried:
            return [choice._replace(score=unproved(mated_in(2))) for choice in found]
        return found if len(found) >= min(wanted, len(favourites)) or not self.aborted or alpha > PROVED else []

    cdef list order_of_endings(self, int trials):
        """A further thread meets the main search halfway, and leaves what it learns in the table."""
        cdef list order = list(range(self.own.endings.count))
        cdef int turn = trials // self.helper_number if self.helper_number else 0
        return order[:turn][::-1] + order[turn:]

    cdef int score_series(self, tuple series, int alpha, int depth):
        cdef int score
        enter_series(self.kernel, series)
        with nogil:
            score = self.score_position(alpha, depth)
        unmake(self.kernel)
        return score

    cdef int score_position(self, int alpha, int depth) noexcept nogil:
        """The worth of the position to whoever made the last series, or at most `alpha`. Leaves the reply in `line`."""
        cdef int score
        cdef Entry entry
        cdef const Frame* now = frame(self.kernel)
        cdef u64 key = ~now.key  # apart from the mate finder's keys
        self.line_length = 0
        if not can_move(current(self.kernel)):
            return mate_in(1) if now.part == 0 and now.checked else 0
        if now.verdict == DRAWN:
            return 0
        if probe(self.table, key, &entry) and entry.depth >= depth and entry.score <= alpha:
            return entry.score
        score = self.refute(alpha, depth)
        if not self.aborted:
            self.table.store(key, Entry(NO_MOVE, score, 0, depth, UPPER_BOUND))
        return score

    cdef int refute(self, int alpha, int depth) noexcept nogil:
        cdef int score, width = 1 << min(depth - 2, <int>WIDEST_LEVEL)
        self.replies.run(self, current(self.kernel).left, width, 1, min(-alpha, mate_in(1)))
        if self.aborted:
            return -UNBOUNDED
        score = -self.replies.endings.steps[0].score
        self.line_length = self.replies.write_line(0, self.line)
        if score < -PROVED:
            return mated_in(2)
        if score > alpha and self.finder.find(self, 1 << min(depth, <int>MATE_LEVEL)):
            self.line_length = self.finder.length
            memcpy(self.line, self.finder.line, self.line_length * sizeof(Move))
            return mated_in(2)
        return score

    cdef show(self, int depth, list choices):
        cdef list lines = []
        for score, series, reply in choices:
            shown = [series, reply] if 0 < len(reply) <= LONGEST_REPLY_SHOWN else [series]
            turns = [",".join([move_text(move) for move in moves]) for moves in shown]
            lines.append(self.make_line(depth, len(turns), score, turns))
        self.publish(lines)
