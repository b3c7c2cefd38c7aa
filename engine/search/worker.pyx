"""The state that one thread's alpha-beta works on: its stack, histories and move lists."""

from libc.math cimport log
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from heterodox.engine.basics cimport MAX_PLY, NO_MOVE, Move
from heterodox.engine.kernel cimport Frame, Kernel, frame, reversible_turns
from heterodox.engine.search.heuristics cimport NO_MOVE_ID
from heterodox.engine.search.history cimport Histories
from heterodox.engine.search.pages cimport free_pages, huge_pages
from heterodox.engine.search.searcher cimport Searcher
from heterodox.engine.search.stack cimport ScoredMove


cdef bint has_repeated(Kernel kernel) noexcept nogil:
    cdef const Frame* now = frame(kernel)
    cdef int turn, earlier, oldest = max(0, now.turn - reversible_turns(now))
    for turn in range(oldest, now.turn + 1):
        for earlier in range(turn - 2, oldest - 1, -2):
            if kernel.keys[earlier] == kernel.keys[turn]:
                return True
    return False


cdef class SearchWorker(Searcher):
    def __init__(self, text, evaluator, table, heuristics, parameters):
        super().__init__(text, evaluator, table)
        self.heuristics = heuristics
        self.parameters = parameters._asdict()
        self.logarithms = [round(LOG_UNIT * log(max(number, 1))) for number in range(LOG_TABLE_SIZE)]
        # This leaves room to finish a turn, and to look for a legal move after it.
        self.last_ply = MAX_PLY - self.kernel.max_parts - 1
        cdef size_t longest = self.kernel.max_moves + 1  # a list is written one beyond its end
        self.history_pages = huge_pages(sizeof(Histories))
        self.histories = <Histories*>self.history_pages.first
        self.move_lists = <ScoredMove*>malloc(sizeof(ScoredMove) * MAX_PLY * longest)
        self.moves = <Move*>malloc(sizeof(Move) * longest)
        self.move_scores = <int*>malloc(sizeof(int) * longest)
        self.move_ids = <int*>malloc(sizeof(int) * longest)
        self.move_threats = <int*>calloc(longest, sizeof(int))  # all 0, unless the history is by threats
        if not (
            self.histories and self.move_lists and self.moves and self.move_scores and self.move_ids
            and self.move_threats
        ):
            raise MemoryError()

    def __dealloc__(self):
        free_pages(self.history_pages)
        free(self.move_lists)
        free(self.moves)
        free(self.move_scores)
        free(self.move_ids)
        free(self.move_threats)

    def forget(self):
        if self.has_learned:
            memset(self.histories, 0, sizeof(Histories))
        self.has_learned = False

    def last_static_evals(self, int count):
        """By height, as the last search left them."""
        return [self.static_evals[height] for height in range(min(count, <int>MAX_PLY))]

    cdef void reset(self) noexcept nogil:
        """Begin a search at the kernel's position. The histories last from turn to turn."""
        cdef int ply
        for ply in range(STACK_MARGIN, STACK_MARGIN + MAX_PLY + 1):
            self.stack[ply].killers[0] = self.stack[ply].killers[1] = NO_MOVE
            self.stack[ply].move_id, self.stack[ply].quiet_history, self.stack[ply].reduction = NO_MOVE_ID, NULL, 0
        memset(self.static_evals, 0, sizeof(self.static_evals))
        self.has_learned = True
        self.root_turn = frame(self.kernel).turn
        self.has_repeated = has_repeated(self.kernel)
        self.in_known_ending = self.evaluator.is_known()
        self.seldepth = 0
        self.static_evals[0] = self.evaluator.evaluate()
