"""Iterative deepening over the whole turns of the root."""

from libc.stdlib cimport free, qsort, realloc
from libc.string cimport memcpy, memmove

from heterodox.engine.basics cimport DECIDED, MATE, MAX_PLY, PROVED, UNBOUNDED, Move, magnitude
from heterodox.engine.kernel cimport LOST, frame
from heterodox.engine.search.alphabeta cimport AlphaBeta
from heterodox.engine.search.searcher cimport favour_of
from heterodox.engine.search.table cimport is_claimed

from heterodox.engine.values import MAX_DEPTH

cdef enum:
    SCOUTING_DEPTH = 8  # a tree this deep is too narrow to divide well, so further threads also run ahead
    SORTED_DEPTH = 1  # deeper scores are mere bounds, and say less than how recently a choice was best

cdef struct Choice:
    Move parts[2]
    int length
    int score
    int place
    int favour
    bint due  # it has yet to be searched in this window


cdef int by_score(const void* first, const void* second) noexcept nogil:
    cdef const Choice* a = <const Choice*>first
    cdef const Choice* b = <const Choice*>second
    return b.score - a.score if a.score != b.score else a.place - b.place


cdef class DeepeningSearch(AlphaBeta):
    cdef Choice* choices
    cdef int count
    cdef int reached  # the choice that is being searched
    cdef bint complete  # the choices are all that the search may play
    cdef Move line[MAX_PLY + 1]
    cdef int line_length

    def __dealloc__(self):
        free(self.choices)

    cdef choose(self, object limits):
        cdef int depth = 1, last_depth = min(limits.depth or MAX_DEPTH, MAX_DEPTH)
        cdef list lines = []
        self.reset()
        self.exhaustive = limits.mate > 0
        if self.exhaustive:
            last_depth = min(last_depth, 2 * limits.mate)
        self.list_choices(limits, not self.exhaustive)
        while depth <= last_depth:
            found = self.iterate(depth, min(limits.lines, self.count))
            if self.aborted and found and found[len(found) - 1].score < -DECIDED:
                found = self.without_losses(found, lines)
            elif found and found[0].score < -DECIDED and not self.complete:
                self.list_choices(limits, False)
                continue
            if found:
                newer = {line.turns[0] for line in found}
                lines = (found + [line for line in lines if line.turns[0] not in newer])[:limits.lines]
                self.publish(lines)
            if self.aborted or 0 < (lines[0].mate or 0) <= limits.mate:
                break
            if self.control.should_finish(self.is_settled(lines[0].score, depth, limits.lines)):
                break
            depth += 1 + (self.helper_number > 0 and depth >= SCOUTING_DEPTH and (depth + self.helper_number) % 2)
        if not lines:
            turns = self.kernel.line_text(self.choices[0].parts, self.choices[0].length)
            self.publish([self.make_line(0, 0, self.kernel.evaluate(), turns)])

    cdef list without_losses(self, list found, list earlier):
        """In a cut-short iteration, a loss holds only for the choices that it reached. The next one may do better."""
        cdef Choice* untried = self.choices + self.reached
        cdef list kept = [line for line in found if line.score >= -DECIDED]
        if kept or (earlier and earlier[0].score < -DECIDED):
            return kept
        score = earlier[0].score if earlier and earlier[0].score <= DECIDED else self.kernel.evaluate()
        return [self.make_line(self.root_depth - 1, 0, score, self.kernel.line_text(untried.parts, untried.length))]

    cdef bint is_settled(self, int score, int depth, int lines):
        if self.count == 1 and self.complete:
            return True
        return lines == 1 and magnitude(score) > PROVED and MATE - magnitude(score) <= depth

    cdef list_choices(self, object limits, bint pruned):
        """Best first, at a glance, in case there is time for no more. Turns that reach one position are one choice."""
        cdef list turns
        cdef set reached = set()
        cdef bint prunes = False
        if limits.moves:
            turns = [self.kernel.read_turn(text) for text in limits.moves]
        else:
            turns = self.kernel.list_turns(pruned)
        cdef Choice* choice = <Choice*>realloc(self.choices, (len(turns) + 1) * sizeof(Choice))
        if choice == NULL:
            raise MemoryError()
        self.choices, self.count = choice, 0
        for turn in turns:
            for move in turn:
                prunes |= self.kernel.prunes()
                self.kernel.make(move)
            key = frame(self.kernel).key
            score = MATE if frame(self.kernel).verdict == LOST else -self.kernel.evaluate()
            self.kernel.ply = 0
            if key not in reached:
                reached.add(key)
                choice = self.choices + self.count
                choice.parts[0], choice.parts[1], choice.length = turn[0], turn[len(turn) - 1], len(turn)
                choice.score, choice.place, choice.favour = score, self.count, favour_of(self, key)
                self.count += 1
        qsort(self.choices, self.count, sizeof(Choice), by_score)
        self.complete = bool(limits.moves) or not pruned or (not prunes and self.count > 0)
        if not self.complete and self.count < limits.lines:
            self.list_choices(limits, False)
        elif self.count == 0:
            raise ValueError("the kernel has no move")

    cdef list iterate(self, int depth, int wanted):
        """The best lines at this depth. If the search is cut short, those that it has found."""
        cdef int place, score
        cdef list found = []
        self.root_depth = depth
        for place in range(wanted):
            with nogil:
                score = self.aspire(place, depth)
            if score == -UNBOUNDED:
                break
            turns = self.kernel.line_text(self.line, self.line_length)
            found.append(self.make_line(depth, self.seldepth, score, turns))
            if self.aborted:
                break
        if not self.noise:
            found.sort(key=_line_score, reverse=True)
        return found

    cdef int aspire(self, int first, int depth) noexcept nogil:
        """Like `search_from`, but in a window around the last score, which widens until the new one falls inside."""
        cdef int score, expected = self.choices[first].score, width = self.kernel.swing // 4
        cdef int alpha = -UNBOUNDED, beta = UNBOUNDED, risen = -UNBOUNDED
        if depth >= 4 and magnitude(expected) < DECIDED and not self.noise and not self.exhaustive:
            alpha, beta = expected - width, expected + width
        while True:
            score = self.search_from(first, depth, alpha, beta)
            if self.aborted:
                return risen if score == -UNBOUNDED else score
            width *= 2
            if score == -UNBOUNDED:
                alpha = alpha - width if width < 1000 else -UNBOUNDED
            elif score >= beta:
                risen, beta = score, score + width if width < 1000 and score < DECIDED else UNBOUNDED
            else:
                return score

    cdef int search_from(self, int first, int depth, int alpha, int beta) noexcept nogil:
        """Bring the best of the choices from `first` on to that place, and return its score if it beats alpha."""
        cdef int step, place, part, rest, score, needed, best = -UNBOUNDED, count = self.count - first
        cdef Choice choice
        for place in range(first, self.count):
            self.choices[place].due = True
        # The first pass leaves out the choices that other threads are searching.
        for step in range(2 * count):
            place = first + step % count
            if not self.choices[place].due:
                continue
            choice, self.reached = self.choices[place], place
            for part in range(choice.length):
                self.kernel.make(choice.parts[part])
            if 0 < step < count and is_claimed(self.table, frame(self.kernel).key):
                self.kernel.ply = 0
                continue
            self.choices[place].due = choice.due = False
            needed = alpha if best == -UNBOUNDED else best
            if magnitude(best) < DECIDED:
                needed += self.choices[first].favour - choice.favour
            score = self.search_child(needed, beta, depth, place - first)
            self.kernel.ply = 0
            if self.aborted:
                return best
            self.choices[place].score = choice.score = score
            if score > needed:
                best = score
                rest = self.line_lengths[choice.length]
                self.line_length = choice.length + rest
                memcpy(self.line, choice.parts, choice.length * sizeof(Move))
                memcpy(self.line + choice.length, self.lines[choice.length], rest * sizeof(Move))
                memmove(self.choices + first + 1, self.choices + first, (place - first) * sizeof(Choice))
                self.choices[first] = choice
                if score >= beta:
                    break
        if depth <= SORTED_DEPTH:
            for place in range(first, self.count):
                self.choices[place].place = place
            qsort(self.choices + first + 1, self.count - first - 1, sizeof(Choice), by_score)
        return best


def _line_score(line):
    return line.score
