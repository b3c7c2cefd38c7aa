from heterodox.engine.basics cimport MAX_PLY, NO_SCORE, Move
from heterodox.engine.kernel cimport DRAWN, LOST, ONGOING, Frame, frame, repeats
from heterodox.engine.search.heuristics cimport Heuristics
from heterodox.engine.search.history cimport Histories
from heterodox.engine.search.pages cimport Pages
from heterodox.engine.search.scores cimport mate_in, mated_in
from heterodox.engine.search.searcher cimport Searcher
from heterodox.engine.search.stack cimport Choice, Parameters, StackEntry

cdef enum:
    STACK_MARGIN = 2  # a node looks this many plies back and ahead
    LOG_TABLE_SIZE = 64
    LOG_UNIT = 32  # so a product of two logarithms is in 1024ths
    LOG_OF_TWO = 22


cdef class Tree(Searcher):
    cdef Heuristics heuristics
    cdef Parameters parameters
    cdef Pages history_pages
    cdef Histories* histories
    cdef bint has_learned
    cdef StackEntry stack[STACK_MARGIN + MAX_PLY + 1 + STACK_MARGIN]
    cdef int static_evals[MAX_PLY + 1]  # by height
    cdef Choice* choices  # room for each ply's list
    cdef Move* moves  # these three hold one list, until it is among the choices
    cdef int* move_scores
    cdef int* move_ids
    cdef int logarithms[LOG_TABLE_SIZE]
    cdef int last_ply
    cdef int root_turn
    cdef bint has_repeated  # a position of the game has occurred twice, so a return to it draws
    cdef bint in_known_ending  # at the root
    cdef int root_depth
    cdef int seldepth

    cdef void reset(self) noexcept nogil


cdef inline StackEntry* stack_entry(Tree tree) noexcept nogil:
    return &tree.stack[STACK_MARGIN + tree.kernel.ply]


cdef inline int height_of(Tree tree) noexcept nogil:
    return frame(tree.kernel).turn - tree.root_turn


cdef inline int score_without_moves(Tree tree) noexcept nogil:
    return mated_in(height_of(tree)) if tree.kernel.loses_without_moves() else 0


cdef inline int score_if_over(Tree tree) noexcept nogil:
    """The score of a position between turns at which the line ends, or NO_SCORE."""
    cdef const Frame* now = frame(tree.kernel)
    cdef int height = height_of(tree)
    tree.seldepth = max(tree.seldepth, height)
    if now.verdict == DRAWN:
        return 0
    if now.verdict != ONGOING:
        return mated_in(height) if now.verdict == LOST else mate_in(height)
    if now.clock >= tree.kernel.clock_limit:  # a mate on the last turn comes first
        return 0 if tree.kernel.has_move(tree.kernel.scratch) else score_without_moves(tree)
    if now.clock >= 2 and repeats(tree.kernel, tree.root_turn):
        return 0
    if tree.kernel.ply >= tree.last_ply:
        return tree.evaluator.evaluate()
    return NO_SCORE
