# Searching a game with so many moves that its heuristics offer only some of them, the candidates.

from heterodox.engine.basics cimport NO_MOVE, PROVED, UNBOUNDED
from heterodox.engine.kernel cimport frame, unmake
from heterodox.engine.search.heuristics cimport OMITS_NOTHING, OMITS_UNLIKELY
from heterodox.engine.search.history cimport HISTORY_LIMIT
from heterodox.engine.search.picker cimport TT_MOVE, Picker, add_quiets
from heterodox.engine.search.scores cimport mated_in, unproved
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.stack cimport ScoredMove, Node
from heterodox.engine.search.worker cimport SearchWorker, height_of

cdef enum:
    # In ordering candidates, a centipawn of evaluation outweighs this much history.
    EVAL_WEIGHT = 32
    HISTORY_DIVISOR = 16
    PROVING_HEIGHT = 1  # this near the root, a loss is worth proving against the moves that were left out


cdef inline bint is_time_to_order(const Node* node, const Picker* picker) noexcept nogil:
    """Once the TT move has failed. At the last turn of depth, ordering would cost as much as searching."""
    return not node.in_check and node.depth > 1 and picker.taken == (node.tt_move != NO_MOVE)


cdef inline void order_by_eval(SearchWorker worker, Picker* picker) noexcept nogil:
    """The evaluation after a turn's last part tells more than history does among so many."""
    cdef int index
    cdef ScoredMove* scored
    if picker.quiets_due:
        add_quiets(picker, worker)
    for index in range(picker.taken, picker.count):
        scored = picker.moves + index
        if scored.score != TT_MOVE and worker.kernel.make(scored.move):
            count_node(worker)
            scored.score = min(scored.score, 2 * HISTORY_LIMIT) // HISTORY_DIVISOR
            if frame(worker.kernel).part == 0:
                scored.score -= EVAL_WEIGHT * worker.evaluator.evaluate()
            unmake(worker.kernel)


cdef inline bint needs_all_moves(const Node* node) noexcept nogil:
    """Whether the other moves must be searched too, now that the candidates are done."""
    if node.omissions == OMITS_NOTHING or node.excluded:
        return False
    if node.best_score == -UNBOUNDED:
        return True
    return node.omissions == OMITS_UNLIKELY and node.best_score < -PROVED and node.height <= PROVING_HEIGHT


cdef inline int quiescence_score(SearchWorker worker, int omissions, int best_score) noexcept nogil:
    """The moves that were left out do no worse than to lose at the opponent's next turn."""
    best_score = max(best_score, mated_in(height_of(worker) + 2))
    return unproved(best_score) if omissions == OMITS_UNLIKELY else best_score
