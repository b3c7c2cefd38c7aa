"""The whole turns among which alpha-beta chooses."""

from libc.stdlib cimport free, malloc, qsort
from libc.string cimport memmove

from heterodox.engine.basics cimport MATE, NOISY, QUIET, Move
from heterodox.engine.kernel cimport LOST, Kernel, frame, is_decided, unmake
from heterodox.engine.search.heuristics cimport OMITS_NOTHING
from heterodox.engine.search.searcher cimport variety_bonus
from heterodox.engine.search.worker cimport SearchWorker


cdef int by_score(const void* first, const void* second) noexcept nogil:
    cdef const RootMove* a = <const RootMove*>first
    cdef const RootMove* b = <const RootMove*>second
    return b.score - a.score if a.score != b.score else a.place - b.place


cdef list candidate_turns(SearchWorker worker):
    cdef Kernel kernel = worker.kernel
    cdef list turns = []
    if is_decided(frame(kernel)):
        return turns
    cdef int index, count = worker.heuristics.generate_candidates(NOISY, kernel.scratch)
    count += worker.heuristics.generate_candidates(QUIET, kernel.scratch + count)
    for part in [kernel.scratch[index] for index in range(count)]:
        if not kernel.make(part):
            continue
        if frame(kernel).part:
            turns += [(part,) + rest for rest in rests_of_turn(worker)]
        else:
            turns.append((part,))
        unmake(kernel)
    return turns


cdef list rests_of_turn(SearchWorker worker):
    """The ways to finish a turn that has begun. A series that can't go on is over, in stalemate."""
    return candidate_turns(worker) or ([()] if worker.kernel.parts_are_moves else [])


cdef list turns_beginning_with(SearchWorker worker, tuple parts):
    for part in parts:
        worker.kernel.make(part)
    cdef list rests = rests_of_turn(worker) if frame(worker.kernel).part else [()]
    worker.kernel.ply = 0
    return [parts + rest for rest in rests]


cdef class RootMoves:
    def __dealloc__(self):
        free(self.moves)
        free(self.parts)

    cdef fill(self, SearchWorker worker, object limits, bint only_candidates):
        """Best first, at a glance, in case there is time for no more. Turns that reach one position are one move."""
        cdef list turns
        if limits.moves:
            turns = []
            for text in limits.moves:
                turns += turns_beginning_with(worker, worker.text.read_move(text))
        else:
            turns = candidate_turns(worker) if only_candidates else worker.kernel.list_moves()
        cdef bint has_omissions = add_turns(self, worker, turns)
        qsort(self.moves, self.count, sizeof(RootMove), by_score)
        self.complete = bool(limits.moves) or not only_candidates or (not has_omissions and self.count > 0)
        if not self.complete and self.count < limits.lines:
            self.fill(worker, limits, False)
        elif self.count == 0:
            raise ValueError("the kernel has no move")

    cdef void sort_from(self, int first) noexcept nogil:
        cdef int place
        for place in range(first, self.count):
            self.moves[place].place = place
        qsort(self.moves + first, self.count - first, sizeof(RootMove), by_score)

    cdef void promote(self, int place, int first) noexcept nogil:
        """Bring a move up to the place `first`. The others keep their order."""
        cdef RootMove move = self.moves[place]
        memmove(self.moves + first + 1, self.moves + first, (place - first) * sizeof(RootMove))
        self.moves[first] = move

    cdef fill_with(self, SearchWorker worker, list turns):
        """Put these turns before the present ones."""
        add_turns(self, worker, turns + [self.parts_of(place) for place in range(self.count)])

    cdef list parts_of(self, int place):
        cdef int index
        return [self.moves[place].parts[index] for index in range(self.moves[place].length)]


cdef bint add_turns(RootMoves root, SearchWorker worker, list turns) except -1:
    """Returns whether the candidates leave anything out along any of the turns."""
    free(root.moves)
    free(root.parts)
    root.moves = <RootMove*>malloc((len(turns) + 1) * sizeof(RootMove))
    root.parts = <Move*>malloc((len(turns) + 1) * worker.kernel.max_parts * sizeof(Move))
    root.count = 0
    if root.moves == NULL or root.parts == NULL:
        raise MemoryError()
    cdef set reached = set()
    cdef bint has_omissions = False
    cdef Move* parts
    cdef int index, score, bonus
    for turn in turns:
        parts = root.parts + root.count * worker.kernel.max_parts
        for index in range(len(turn)):
            parts[index] = turn[index]
            has_omissions |= worker.heuristics.omissions() != OMITS_NOTHING
            worker.kernel.make(parts[index])
        key = frame(worker.kernel).key
        if key not in reached:
            reached.add(key)
            bonus = variety_bonus(worker, key)
            score = MATE if frame(worker.kernel).verdict == LOST else -worker.evaluator.evaluate()
            root.moves[root.count] = RootMove(parts, len(turn), score, root.count, bonus, 0)
            root.count += 1
        worker.kernel.ply = 0
    return has_omissions
