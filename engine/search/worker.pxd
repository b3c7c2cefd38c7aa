from heterodox.engine.basics cimport MAX_PLY, NO_SCORE, Move
from heterodox.engine.kernel cimport DRAWN, LOST, ONGOING, Frame, frame, repeats
from heterodox.engine.search.heuristics cimport Heuristics
from heterodox.engine.search.history cimport Histories
from heterodox.engine.search.pages cimport Pages
from heterodox.engine.search.scores cimport mate_in, mated_in
from heterodox.engine.search.searcher cimport Searcher
from heterodox.engine.search.stack cimport ScoredMove, Parameters, StackEntry

cdef enum:
    STACK_MARGIN = 3  # a node looks at most this many plies back and ahead
    LOG_TABLE_SIZE = 64
    LOG_UNIT = 32  # so a product of two logarithms is in 1024ths
    LOG_OF_TWO = 22


cdef class SearchWorker(Searcher):
    cdef Heuristics heuristics
    cdef Parameters parameters
    cdef Pages history_pages
    cdef Histories* histories
    cdef bint has_learned
    cdef StackEntry stack[STACK_MARGIN + MAX_PLY + 1 + STACK_MARGIN]
    cdef int static_evals[MAX_PLY + 1]  # by height
    cdef ScoredMove* move_lists  # room for each ply's list
    cdef Move* moves  # these four hold one list, until it is among the scored moves
    cdef int* move_scores
    cdef int* move_ids
    cdef int* move_threats
    cdef int logarithms[LOG_TABLE_SIZE]
    cdef int last_ply
    cdef int root_turn
    cdef bint has_repeated  # a position of the game has occurred twice, so a return to it draws
    cdef bint in_known_ending  # at the root
    cdef int root_depth
    cdef int seldepth

    cdef void reset(self) noexcept nogil


cdef inline StackEntry* stack_entry(SearchWorker worker) noexcept nogil:
    return &worker.stack[STACK_MARGIN + worker.kernel.ply]


cdef inline int height_of(SearchWorker worker) noexcept nogil:
    return frame(worker.kernel).turn - worker.root_turn


cdef inline int score_without_moves(SearchWorker worker) noexcept nogil:
    return mated_in(height_of(worker)) if worker.kernel.loses_without_moves() else 0


cdef inline int score_if_over(SearchWorker worker) noexcept nogil:
    """The score of a position between turns at which the line ends, or NO_SCORE."""
    cdef const Frame* now = frame(worker.kernel)
    cdef int height = height_of(worker)
    worker.seldepth = max(worker.seldepth, height)
    if now.verdict == DRAWN:
        return 0
    if now.verdict != ONGOING:
        return mated_in(height) if now.verdict == LOST else mate_in(height)
    if now.clock >= worker.kernel.clock_limit:  # a mate on the last turn comes first
        return 0 if worker.kernel.has_move(worker.kernel.scratch) else score_without_moves(worker)
    if repeats(worker.kernel, worker.root_turn):
        return 0
    if worker.kernel.ply >= worker.last_ply:
        return worker.evaluator.evaluate()
    return NO_SCORE
