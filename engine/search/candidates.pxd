# Searching a game with so many moves that its heuristics offer only some of a turn's last parts, the candidates.

from heterodox.engine.basics cimport NO_MOVE, NO_SCORE, PROVED, UNBOUNDED, Move
from heterodox.engine.kernel cimport unmake
from heterodox.engine.search.heuristics cimport OMITS_NOTHING, OMITS_UNLIKELY
from heterodox.engine.search.history cimport HISTORY_LIMIT
from heterodox.engine.search.picker cimport KILLER, TT_MOVE, Picker, add_quiets
from heterodox.engine.search.regret cimport is_spared, note_shortfall, regret_of
from heterodox.engine.search.scores cimport escapes_loss, is_decisive, mated_in, unproved
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.stack cimport ScoredMove, Node
from heterodox.engine.search.worker cimport SearchWorker, height_of

cdef enum:
    # In ordering candidates, a centipawn of evaluation outweighs this much history.
    EVAL_WEIGHT = 32
    HISTORY_DIVISOR = 16
    REGRET_WEIGHT = 60  # and one of regret this much, where there is no evaluation
    PROVING_HEIGHT = 1  # this near the root, a loss is worth proving against the moves that were left out


cdef inline bint goes_by_regret(const Node* node) noexcept nogil:
    """At the last turn of depth, where to evaluate a candidate would cost as much as to search it."""
    return node.omissions != OMITS_NOTHING and node.depth == 1 and not (node.in_check or node.excluded)


cdef inline bint is_time_to_order(const Node* node, const Picker* picker) noexcept nogil:
    """Candidates are ordered once the TT move has failed."""
    return node.omissions != OMITS_NOTHING and not node.in_check and picker.taken == (node.tt_move != NO_MOVE)


cdef inline int evaluate_candidate(SearchWorker worker, const Node* node, const ScoredMove* scored) noexcept nogil:
    """The mover's score after it, or NO_SCORE if it is illegal or not worth an evaluation."""
    cdef int score, margin = worker.parameters.regret_order_margin * (node.depth - 1)
    if scored.score == TT_MOVE or (scored.score < KILLER and is_spared(worker, scored.move, margin)):
        return NO_SCORE
    if not worker.kernel.make(scored.move):
        return NO_SCORE
    count_node(worker)
    score = -worker.evaluator.evaluate()
    unmake(worker.kernel)
    return score


cdef inline void order_by_eval(SearchWorker worker, const Node* node, Picker* picker) noexcept nogil:
    """The evaluation tells more than history does among so many."""
    cdef int index, best = -UNBOUNDED
    cdef int* evals = worker.move_scores
    cdef ScoredMove* scored
    for index in range(picker.taken, picker.count):
        evals[index] = evaluate_candidate(worker, node, picker.moves + index)
        if evals[index] != NO_SCORE:
            best = max(best, evals[index])
    for index in range(picker.taken, picker.count):
        scored = picker.moves + index
        if scored.score == TT_MOVE:
            continue
        if evals[index] == NO_SCORE:
            evals[index] = best - regret_of(worker, scored.move)[0]
        else:
            note_shortfall(worker, scored.move, best - evals[index])
        scored.score = min(scored.score, 2 * HISTORY_LIMIT) // HISTORY_DIVISOR + EVAL_WEIGHT * evals[index]


cdef inline void order_by_regret(SearchWorker worker, Picker* picker) noexcept nogil:
    cdef int index
    cdef ScoredMove* scored
    for index in range(picker.taken, picker.count):
        scored = picker.moves + index
        if scored.score < KILLER:
            scored.score -= REGRET_WEIGHT * regret_of(worker, scored.move)[0]


cdef inline void order_candidates(SearchWorker worker, const Node* node, Picker* picker, bint by_regret) noexcept nogil:
    if picker.quiets_due:
        add_quiets(picker, worker)
    if by_regret:
        order_by_regret(worker, picker)
    else:
        order_by_eval(worker, node, picker)


cdef inline bint prune_by_regret(SearchWorker worker, const Node* node, Move move) noexcept nogil:
    if node.moves_tried < worker.parameters.regret_min_tries:
        return False
    if not escapes_loss(node.best_score) or is_decisive(node.alpha):
        return False
    return is_spared(worker, move, node.best_score + worker.parameters.regret_margin - node.alpha)


cdef inline void note_shortfalls(SearchWorker worker, const Node* node, const Picker* picker) noexcept nogil:
    cdef int index
    for index in range(picker.taken):
        if picker.moves[index].result != NO_SCORE:
            note_shortfall(worker, picker.moves[index].move, node.best_score - picker.moves[index].result)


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
