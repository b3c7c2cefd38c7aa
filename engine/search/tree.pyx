"""The state that one thread's alpha-beta works on: its stack, histories and move lists."""

from libc.math cimport log
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from heterodox.engine.basics cimport MAX_PLY, NO_MOVE, Move
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.history cimport Histories
from heterodox.engine.search.searcher cimport Searcher


cdef class Tree(Searcher):
    def __init__(self, text, evaluator, table, heuristics, parameters):
        super().__init__(text, evaluator, table)
        self.heuristics = heuristics
        self.parameters = parameters._asdict()
        self.logarithms = [round(LOG_UNIT * log(max(number, 1))) for number in range(LOG_TABLE_SIZE)]
        # This leaves room to finish a turn, and to look for a legal move after it.
        self.last_ply = MAX_PLY - self.kernel.max_parts - 1
        self.histories = <Histories*>malloc(sizeof(Histories))
        self.moves = <Move*>malloc(sizeof(Move) * MAX_PLY * self.kernel.max_moves)
        self.move_scores = <int*>malloc(sizeof(int) * MAX_PLY * self.kernel.max_moves)
        if self.histories == NULL or self.moves == NULL or self.move_scores == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.histories)
        free(self.moves)
        free(self.move_scores)

    cdef void reset(self) noexcept nogil:
        cdef int ply
        memset(self.histories, 0, sizeof(Histories))
        for ply in range(MAX_PLY + 1):
            self.stack[ply].killers[0] = self.stack[ply].killers[1] = NO_MOVE
        self.root_turn = frame(self.kernel).turn
        self.seldepth = 0
