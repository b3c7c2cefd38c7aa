# What a move's histories gain or lose by the results of the search.

from heterodox.engine.basics cimport Move, clamp, i16
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.history cimport CONTINUATIONS, add_bonus, capture_history, history_slot, quiet_history
from heterodox.engine.search.node cimport opponents_gain
from heterodox.engine.search.picker cimport Picker, continuation_history, is_quiet
from heterodox.engine.search.stack cimport ALL_NODE, Node, Parameters, ScoredMove, StackEntry
from heterodox.engine.search.worker cimport SearchWorker, stack_entry

cdef enum:
    SURPRISING_FALL = 150  # of a node's score, below its static eval


cdef inline int history_bonus(SearchWorker worker, int depth) noexcept nogil:
    cdef const Parameters* parameters = &worker.parameters
    return min(parameters.history_bonus * depth - parameters.history_offset, parameters.history_max_bonus)


cdef inline void reward(SearchWorker worker, const ScoredMove* scored, int bonus) noexcept nogil:
    if not is_quiet(scored):
        add_bonus(capture_history(worker.histories, scored.id, scored.gain), bonus)
        return
    add_bonus(quiet_history(worker.histories, frame(worker.kernel)) + history_slot(scored.move, scored.threats), bonus)
    add_bonus(continuation_history(worker, 1) + scored.id, bonus)
    add_bonus(continuation_history(worker, 2) + scored.id, bonus)


cdef inline void learn_from_cutoff(
    SearchWorker worker, const Node* node, const Picker* picker, int alpha
) noexcept nogil:
    """Reward the last move taken, at the cost of those before it. `alpha` is as it was before that move."""
    cdef const ScoredMove* best = picker.moves + picker.taken - 1
    cdef bint is_surprise = not node.in_check and node.static_eval <= alpha
    cdef int index, bonus = history_bonus(worker, node.depth + worker.parameters.surprise_depth * is_surprise)
    cdef Move* killers = stack_entry(worker).killers
    if is_quiet(best) and killers[0] != best.move:
        killers[1], killers[0] = killers[0], best.move
    reward(worker, best, bonus)
    for index in range(picker.taken - 1):
        if is_quiet(best) or not is_quiet(picker.moves + index):  # a capture's cutoff says nothing of quiet moves
            reward(worker, picker.moves + index, -bonus)


cdef inline void reward_last_continuations(SearchWorker worker, int bonus) noexcept nogil:
    """Those of the part that led here, if it is a quiet one."""
    cdef const StackEntry* last = stack_entry(worker) - 1
    cdef int index
    if last.quiet_history != NULL:
        for index in range(CONTINUATIONS):
            add_bonus(&worker.histories.continuation[index][(last - 1 - index).move_id][last.move_id], bonus)


cdef inline void reward_opponent(SearchWorker worker, const Node* node, int percent) noexcept nogil:
    """For the quiet move that has left the mover nothing good."""
    cdef i16* entry = (stack_entry(worker) - 1).quiet_history
    cdef int bonus = history_bonus(worker, node.depth) * percent // 100
    if bonus and entry != NULL and not node.mid_turn:
        add_bonus(entry, bonus)
        reward_last_continuations(worker, bonus)


cdef inline void learn_from_fail_low(SearchWorker worker, const Node* node) noexcept nogil:
    """The less it was expected, the more the opponent's move earns."""
    cdef int surprises = node.kind != ALL_NODE
    surprises += not node.in_check and node.best_score < node.static_eval - SURPRISING_FALL
    reward_opponent(worker, node, worker.parameters.fail_low_percent * (1 + surprises))


cdef inline void learn_from_eval(SearchWorker worker, const Node* node) noexcept nogil:
    """Credit the quiet move that led here with the change in its mover's static eval."""
    cdef i16* entry = (stack_entry(worker) - 1).quiet_history
    if entry == NULL or (frame(worker.kernel) - 1).checked:
        return
    cdef int bonus = opponents_gain(worker, node) * worker.parameters.eval_history_percent // 100
    add_bonus(entry, clamp(bonus, worker.parameters.eval_history_max_bonus))
