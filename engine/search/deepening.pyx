"""Iterative deepening: search the root one turn deeper each time, until a limit is reached."""

from libc.string cimport memcpy

from heterodox.engine.basics cimport DECIDED, MATE, MAX_PLY, PROVED, UNBOUNDED, Move, magnitude
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.alphabeta cimport search_root_move
from heterodox.engine.search.root cimport RootMove, RootMoves
from heterodox.engine.search.scores cimport is_decisive
from heterodox.engine.search.sharing cimport is_claimed
from heterodox.engine.search.stack cimport Parameters, StackEntry
from heterodox.engine.search.tree cimport Tree

from heterodox.engine.values import MAX_DEPTH

cdef enum:
    SKIPPING_DEPTH = 8  # a tree this deep is too narrow to divide well, so further threads also run ahead
    SORTED_DEPTH = 1  # deeper scores are mere bounds, and say less than how recently a move was best


cdef class IterativeDeepening(Tree):
    cdef RootMoves root
    cdef int current  # the place of the root move that is being searched
    cdef Move pv[MAX_PLY + 1]
    cdef int pv_length

    def __cinit__(self):
        self.root = RootMoves()

    cdef choose(self, object limits):
        cdef int depth = 1, last_depth = min(limits.depth or MAX_DEPTH, MAX_DEPTH)
        cdef list lines = []
        self.reset()
        self.exhaustive = limits.mate > 0
        if self.exhaustive:
            last_depth = min(last_depth, 2 * limits.mate)
        self.root.fill(self, limits, not self.exhaustive)
        while depth <= last_depth:
            found = self.iterate(depth, min(limits.lines, self.root.count))
            if self.aborted and found and found[len(found) - 1].score < -DECIDED:
                found = self.without_losses(found, lines)
            elif found and found[0].score < -DECIDED and not self.root.complete:
                self.root.fill(self, limits, False)  # a move that is no candidate may save the game
                continue
            if found:
                newer = {line.turns[0] for line in found}
                lines = (found + [line for line in lines if line.turns[0] not in newer])[:limits.lines]
                self.publish(lines)
            if self.aborted or 0 < (lines[0].mate or 0) <= limits.mate:
                break
            if self.control.should_finish(self.is_settled(lines[0].score, depth, limits.lines)):
                break
            depth = self.next_depth(depth)
        if not lines:
            self.publish([self.make_line(0, 0, self.evaluator.evaluate(), self.text.line_text(self.root.parts_of(0)))])

    cdef int next_depth(self, int depth):
        if self.helper_number and depth >= SKIPPING_DEPTH and (depth + self.helper_number) % 2:
            return depth + 2
        return depth + 1

    cdef list without_losses(self, list found, list earlier):
        """In a cut-short iteration, a loss holds only for the moves that it reached. The next one may do better."""
        cdef list kept = [line for line in found if line.score >= -DECIDED]
        if kept or (earlier and earlier[0].score < -DECIDED):
            return kept
        score = earlier[0].score if earlier and earlier[0].score <= DECIDED else self.evaluator.evaluate()
        return [self.make_line(self.root_depth - 1, 0, score, self.text.line_text(self.root.parts_of(self.current)))]

    cdef bint is_settled(self, int score, int depth, int lines):
        if self.root.count == 1 and self.root.complete:
            return True
        return lines == 1 and magnitude(score) > PROVED and MATE - magnitude(score) <= depth

    cdef list iterate(self, int depth, int wanted):
        """The best lines at this depth. If the search is cut short, those that it has found."""
        cdef int place, index, score
        cdef list found = []
        self.root_depth = depth
        for place in range(wanted):
            with nogil:
                score = self.aspiration_search(place, depth)
            if score == -UNBOUNDED:
                break
            turns = self.text.line_text([self.pv[index] for index in range(self.pv_length)])
            found.append(self.make_line(depth, self.seldepth, score, turns))
            if self.aborted:
                break
        if not self.noise:
            found.sort(key=_line_score, reverse=True)
        return found

    cdef int aspiration_search(self, int first, int depth) noexcept nogil:
        """Like `search_root`, but in a window around the last score, which widens until the new one falls inside."""
        cdef const Parameters* parameters = &self.parameters
        cdef int score, expected = self.root.moves[first].score, window = parameters.aspiration_window
        cdef int alpha = -UNBOUNDED, beta = UNBOUNDED, failed_high = -UNBOUNDED
        cdef bint may_widen
        if depth >= parameters.aspiration_min_depth and not (is_decisive(expected) or self.noise or self.exhaustive):
            alpha, beta = expected - window, expected + window
        while True:
            score = self.search_root(first, depth, alpha, beta)
            if self.aborted:
                return failed_high if score == -UNBOUNDED else score
            window *= 2
            may_widen = window < parameters.aspiration_max_window
            if score == -UNBOUNDED:
                alpha = alpha - window if may_widen else -UNBOUNDED
            elif score >= beta:
                failed_high = score
                beta = score + window if may_widen and score < DECIDED else UNBOUNDED
            else:
                return score

    cdef int search_root(self, int first, int depth, int alpha, int beta) noexcept nogil:
        """Bring the best of the moves from `first` on to that place, and return its score if it beats alpha."""
        cdef RootMove* moves = self.root.moves
        cdef int step, place, score, needed, best_score = -UNBOUNDED, count = self.root.count - first
        for place in range(first, self.root.count):
            moves[place].due = True
        # There are two passes. The first leaves out the moves that other threads are searching.
        for step in range(2 * count):
            place = first + step % count
            if not moves[place].due or not self.enter(place, 0 < step < count):
                continue
            needed = alpha if best_score == -UNBOUNDED else best_score
            if not is_decisive(best_score):
                needed += moves[first].bonus - moves[place].bonus
            score = search_root_move(self, needed, beta, depth, place - first)
            self.kernel.ply = 0
            if self.aborted:
                return best_score
            moves[place].score = score
            if score > needed:
                best_score = score
                self.keep_pv(moves + place)
                self.root.promote(place, first)
                if score >= beta:
                    break
        if depth <= SORTED_DEPTH:
            self.root.sort_from(first + 1)
        return best_score

    cdef bint enter(self, int place, bint may_defer) noexcept nogil:
        """Make a root move, unless it is to be left to another thread for now."""
        cdef RootMove* move = self.root.moves + place
        cdef int index
        self.current = place
        for index in range(move.length):
            self.kernel.make(move.parts[index])
        if may_defer and is_claimed(self.table, frame(self.kernel).key):
            self.kernel.ply = 0
            return False
        move.due = False
        return True

    cdef void keep_pv(self, const RootMove* move) noexcept nogil:
        cdef const StackEntry* child = &self.stack[move.length]
        memcpy(self.pv, move.parts, move.length * sizeof(Move))
        memcpy(self.pv + move.length, child.pv, child.pv_length * sizeof(Move))
        self.pv_length = move.length + child.pv_length


def _line_score(line):
    return line.score
