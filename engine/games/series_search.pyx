"""The search of progressive chess. It chooses among whole series, by the best reply that it can find to each.

Each depth doubles the effort: wider beams for both sides, more series tried, and more nodes to look for mates.
"""

from heterodox.engine.basics cimport DECIDED, LIKELY_WIN, MATE, PROVED, UNBOUNDED, Move, u64, magnitude
from heterodox.engine.board.moves cimport MAX_BOARD_MOVES
from heterodox.engine.board.position cimport in_check, move_text
from heterodox.engine.games.progressive cimport ProgressiveKernel
from heterodox.engine.games.series cimport (
    MAX_SERIES, Series, advance, can_move, is_drawn, key_with_moves_left, series_key
)
from heterodox.engine.games.series_beam cimport GHOSTS, GOOD_SERIES, MAX_ENDINGS, Beam
from heterodox.engine.games.series_mate cimport MateFinder
from heterodox.engine.kernel cimport state
from heterodox.engine.search.searcher cimport Searcher, favour_of
from heterodox.engine.search.table cimport AT_MOST, Entry, Table, probe

cdef enum:
    DEEPEST = 40
    GHOST_DEPTH = 6  # from here on, a search that isn't asked for a mate also looks for one in two series
    MOST_REPLIES = 2048
    SPARE_GLANCES = 32  # further series for Variety to choose among at the first depth
    LONGEST_REPLY_SHOWN = 50  # the rules check every move that is shown, and that takes the time of the search


cdef tuple as_tuple(const Move* line, int length):
    return tuple([line[index] for index in range(length)])


cdef class SeriesSearch(Searcher):
    cdef ProgressiveKernel kernel
    cdef Beam own
    cdef Beam replies
    cdef MateFinder finder
    cdef Series root
    cdef Move first_moves[MAX_BOARD_MOVES]
    cdef Move line[MAX_SERIES]
    cdef int line_length

    def __init__(self, ProgressiveKernel kernel, Table table):
        self.kernel = kernel
        self.table = table
        self.own, self.finder = Beam(), MateFinder()
        self.replies, self.finder.beam = Beam(self.own), Beam(self.own)
        self.own.evaluator = self.replies.evaluator = self.finder.beam.evaluator = &kernel.evaluator
        self.own.first_moves = self.finder.first_moves = self.first_moves

    cdef choose(self, object limits):
        cdef int depth
        self.root = (<Series*>state(self.kernel))[0]
        self.own.first_move_count = 0
        for text in dict.fromkeys(limits.moves):
            self.first_moves[self.own.first_move_count] = self.kernel.find_part(text)
            self.own.first_move_count += 1

        cdef list best = self.glance(limits.lines)  # each entry is a score, a series and its best reply
        self.show(1, best)
        for depth in range(2, min(limits.depth or DEEPEST, DEEPEST) + 1):
            if self.aborted or (best[0][0] > PROVED and limits.lines == 1):
                break
            if depth > 2 and self.control.should_finish(best[0][0] < -PROVED):
                break
            if self.helper_number:  # it only judges series, and so gets ahead of the main search
                best = self.compare(depth, limits.lines, [entry[1] for entry in best]) or best
                continue
            mate = self.find_mate(depth)
            cleared = self.finder.exhausted
            if mate and limits.lines == 1:
                found = [(MATE - 1, mate, ())]
            elif limits.mate == 1 and not cleared and depth > 4:
                continue  # there is a fair series to fall back on, so all effort goes to the mate
            else:
                found = self.compare(depth, limits.lines, ([mate] if mate else []) + [entry[1] for entry in best])
            if found and found[0][0] < PROVED and (limits.mate > 1 or (depth >= GHOST_DEPTH and not limits.mate)):
                for ghost in self.find_ghost_mate(depth if limits.mate else depth - 4):
                    others = [entry for entry in found if self.key_after(entry[1]) != self.key_after(ghost[1])]
                    found = [ghost] + others[:limits.lines - 1]
            if found:
                best = found
                self.show(depth, best)
            if limits.mate and (best[0][0] > PROVED or (limits.mate == 1 and cleared)):
                break

    cdef list glance(self, int wanted):
        """The series that look best with no thought of the reply. No limit cuts this short."""
        cdef int index, score
        cdef list ranked = []
        with nogil:
            self.own.run(self, &self.root, 1, wanted + (SPARE_GLANCES if self.noise else 0), UNBOUNDED)
        for index in range(self.own.endings.count):
            score, series = self.own.endings.steps[index].score, self.ending(index)
            ranked.append((score + favour_of(self, self.key_after(series)), (score, series, ())))
        return [entry for _, entry in sorted(ranked, key=_score, reverse=True)[:wanted]]

    cdef tuple ending(self, int index):
        return as_tuple(self.line, self.own.write_line(index, self.line))

    cdef u64 key_after(self, tuple series):
        cdef Series after = self.root
        for move in series:
            advance(&after, move, &after)
        return series_key(&after)

    cdef tuple find_mate(self, int depth):
        cdef bint found
        self.finder.first_move_count = self.own.first_move_count
        with nogil:
            found = self.finder.find(self, &self.root, 4 << min(depth, 28))
        self.finder.first_move_count = 0
        return as_tuple(self.finder.line, self.finder.length) if found else ()

    cdef list find_ghost_mate(self, int depth):
        """A series that cuts the opponent's to one move, after which there is always a mate."""
        cdef int index, move_index, level = min(depth, 20)
        cdef bint proved = False
        cdef Series after
        self.own.goal = GHOSTS
        with nogil:
            self.own.run(self, &self.root, 4 << level, 1 + (1 << level // 2), UNBOUNDED)
            for index in range(self.own.endings.count):
                after = self.root
                for move_index in range(self.own.write_line(index, self.line)):
                    advance(&after, self.line[move_index], &after)
                proved = can_move(&after) and self.mates_after_every_reply(&after, 2 << level * 2 // 3)
                if proved or self.aborted:
                    break
        self.own.goal = GOOD_SERIES
        if not proved:
            return []
        reply = as_tuple(self.line, self.line_length)
        return [(MATE - 3, self.ending(index), reply)]

    cdef bint mates_after_every_reply(self, const Series* after, int width) noexcept nogil:
        """Only where there are few enough replies to list them all. Leaves one of them in `line`."""
        cdef int index, move_index
        cdef Series answered
        if is_drawn(after):
            return False
        self.replies.run(self, after, MOST_REPLIES, MOST_REPLIES, MATE - 1)
        if not self.replies.is_complete():
            return False
        for index in range(self.replies.endings.count):
            answered = after[0]
            self.line_length = self.replies.write_line(index, self.line)
            for move_index in range(self.line_length):
                advance(&answered, self.line[move_index], &answered)
            if answered.side == after.side or is_drawn(&answered) or not self.finder.find(self, &answered, width):
                return False
        return True

    cdef list compare(self, int depth, int wanted, list favourites):
        """The best series at this depth. The favourites are tried first, so that a cut-short answer is no worse."""
        cdef int index, score, favour, alpha = -UNBOUNDED, level = min(depth, 20)
        cdef int trials = wanted + (2 << level // 2), keep = min(8 * trials, <int>MAX_ENDINGS)
        cdef bint all_tried = False
        cdef Series after
        cdef list found = [], ranked = []
        cdef set reached = set()
        with nogil:
            self.own.run(self, &self.root, 1 << level, keep, MATE - 1 if wanted == 1 else UNBOUNDED)
        if self.own.endings.count and self.own.endings.steps[0].score > PROVED:
            favourites = [self.ending(0)] + favourites
        order = list(range(self.own.endings.count))
        if self.helper_number:  # it meets the main search halfway, and leaves what it learns in the table
            turn = trials // self.helper_number
            order = order[:turn][::-1] + order[turn:]
        for index in range(len(favourites) + len(order)):
            series = favourites[index] if index < len(favourites) else self.ending(order[index - len(favourites)])
            after = self.root
            for move in series:
                advance(&after, move, &after)
            if series_key(&after) in reached:
                continue
            reached.add(series_key(&after))
            favour = favour_of(self, series_key(&after))
            with nogil:
                score = self.judge(&after, alpha - favour if magnitude(alpha) < DECIDED else alpha, depth)
            if self.aborted and score < PROVED:
                break
            favoured = score + favour if magnitude(score) < DECIDED else score
            if favoured > alpha:
                ranked.append((favoured, (score, series, as_tuple(self.line, self.line_length))))
                ranked.sort(key=_score, reverse=True)
                del ranked[wanted:]
                found = [entry for _, entry in ranked]
                if len(found) == wanted:
                    alpha = ranked[wanted - 1][0]
            # A series that allows mate doesn't use up a trial: there must be one that doesn't, if it can be found.
            trials -= score > -PROVED
            if trials == 0 or alpha > PROVED:
                break
        else:
            all_tried = self.own.is_complete()
        if found and found[0][0] < -PROVED and not all_tried:
            return [(2 - LIKELY_WIN, series, reply) for _, series, reply in found]
        return found if len(found) >= min(wanted, len(favourites)) or not self.aborted or alpha > PROVED else []

    cdef int judge(self, const Series* after, int alpha, int depth) noexcept nogil:
        """The worth of the position after a series, or at most `alpha`. Leaves the reply in `line`."""
        cdef int score
        cdef Entry entry
        cdef u64 key = ~key_with_moves_left(after)  # apart from the mate finder's keys
        self.line_length = 0
        if not can_move(after):
            return MATE - 1 if after.side != self.root.side and in_check(&after.position.board, after.side) else 0
        if is_drawn(after):
            return 0
        if probe(self.table, key, &entry) and entry.depth >= depth and entry.score <= alpha:
            return entry.score
        score = self.refute(after, alpha, depth)
        if not self.aborted:
            self.table.store(key, Entry(0, score, 0, depth, AT_MOST))
        return score

    cdef int refute(self, const Series* after, int alpha, int depth) noexcept nogil:
        cdef int score, index
        self.replies.run(self, after, 1 << min(depth - 2, 20), 1, min(-alpha, MATE - 1))
        if self.aborted:
            return -UNBOUNDED
        score = -self.replies.endings.steps[0].score
        self.line_length = self.replies.write_line(0, self.line)
        if score < -PROVED:
            return 2 - MATE
        if score > alpha and self.finder.find(self, after, 1 << min(depth, 28)):
            self.line_length = self.finder.length
            for index in range(self.line_length):
                self.line[index] = self.finder.line[index]
            return 2 - MATE
        return score

    cdef show(self, int depth, list entries):
        cdef list lines = []
        for score, series, reply in entries:
            shown = [series, reply] if 0 < len(reply) <= LONGEST_REPLY_SHOWN else [series]
            turns = [",".join([move_text(move) for move in moves]) for moves in shown]
            lines.append(self.make_line(depth, len(turns), score, turns))
        self.publish(lines)


def _score(entry):
    return entry[0]
