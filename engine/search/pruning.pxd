# Which moves alpha-beta skips, and how much less deeply it searches the late ones.

from heterodox.engine.basics cimport DECIDED, END_TURN, clamp, msb
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.heuristics cimport OMITS_NOTHING
from heterodox.engine.search.history cimport HISTORY_LIMIT
from heterodox.engine.search.picker cimport KILLER, Picker, is_good_noisy, is_quiet, keep_only_checks, skip_quiets
from heterodox.engine.search.scores cimport escapes_loss
from heterodox.engine.search.stack cimport CUT_NODE, PV_NODE, ScoredMove, Node, Parameters
from heterodox.engine.search.worker cimport LOG_OF_TWO, LOG_TABLE_SIZE, LOG_UNIT, SearchWorker

cdef enum:
    WORSENING_DIVISOR = 2  # of the moves that late move pruning allows
    LMR_UNIT = 1024
    LARGEST_HISTORY_REDUCTION = 3 * LMR_UNIT
    LARGEST_CORRECTION = 200  # that counts in a reduction


cdef inline int base_reduction(SearchWorker worker, int depth, int moves_tried) noexcept nogil:
    """In 1024ths of a turn. It grows with the logarithms of both."""
    cdef int log_depth = worker.logarithms[min(depth, LOG_TABLE_SIZE - 1)]
    cdef bint is_in_table = moves_tried < LOG_TABLE_SIZE
    cdef int log_moves = worker.logarithms[moves_tried] if is_in_table else LOG_OF_TWO * msb(moves_tried)
    return worker.parameters.lmr_base + worker.parameters.lmr_scale * log_depth * log_moves // (LOG_UNIT * LOG_UNIT)


cdef inline bint is_late(const Parameters* parameters, const Node* node) noexcept nogil:
    """Late move pruning."""
    cdef int count = (parameters.lmp_base + node.depth * node.depth) * parameters.lmp_percent // 100
    return node.moves_tried > (count if node.improving else count // WORSENING_DIVISOR)


cdef inline int reduced_depth(SearchWorker worker, const Node* node, const ScoredMove* scored) noexcept nogil:
    """About how deeply a quiet move would be searched."""
    cdef int reduction = base_reduction(worker, node.depth, node.moves_tried)
    cdef int history = min(scored.score, <int>HISTORY_LIMIT)
    if node.omissions == OMITS_NOTHING:
        reduction -= clamp(history * worker.parameters.futility_history // LMR_UNIT, LARGEST_HISTORY_REDUCTION)
    return max(node.depth - reduction // LMR_UNIT, 1)


cdef inline bint is_futile(SearchWorker worker, const Node* node, const ScoredMove* scored) noexcept nogil:
    """Futility pruning: no quiet turn is likely to lift the static eval to alpha. That says nothing of mates."""
    cdef const Parameters* parameters = &worker.parameters
    cdef int depth = reduced_depth(worker, node, scored) if parameters.futility_reduces else node.depth
    if node.mid_turn or depth > parameters.futility_max_depth or node.alpha >= DECIDED:
        return False
    return node.static_eval + parameters.futility_base + parameters.futility_margin * (1 + depth) <= node.alpha


cdef inline bint has_bad_history(
    const Parameters* parameters, const Node* node, const ScoredMove* scored
) noexcept nogil:
    if node.depth > parameters.history_pruning_max_depth or node.omissions != OMITS_NOTHING:
        return False
    return scored.score < -parameters.history_pruning_margin * node.depth


cdef inline bint loses_too_much(
    const Parameters* parameters, const Node* node, const ScoredMove* scored
) noexcept nogil:
    """SEE pruning of a noisy move."""
    return node.depth <= parameters.see_max_depth and scored.gain < -parameters.see_margin * (1 + node.depth)


cdef inline bint hangs_too_much(SearchWorker worker, const Node* node, const ScoredMove* scored) noexcept nogil:
    """SEE pruning of a quiet move."""
    if node.depth > worker.parameters.quiet_see_max_depth or node.alpha >= DECIDED:
        return False
    cdef int depth = reduced_depth(worker, node, scored)
    return worker.heuristics.quiet_loss(scored.move) > worker.parameters.quiet_see_margin * depth * depth


cdef inline bint prune_move(
    SearchWorker worker, const Node* node, Picker* picker, const ScoredMove* scored
) noexcept nogil:
    """Whether to skip the move just picked. A quiet one mostly takes all later quiet ones with it."""
    cdef const Parameters* parameters = &worker.parameters
    if node.in_check or not escapes_loss(node.best_score) or scored.move == END_TURN:
        return False
    if not is_quiet(scored):
        return loses_too_much(parameters, node, scored)
    if node.alpha >= DECIDED and node.depth == 1 and not node.mid_turn:  # only a check can mate in time
        if worker.heuristics.seems_check(scored.move):
            return False
        keep_only_checks(picker, worker)
        return True
    if is_futile(worker, node, scored) or is_late(parameters, node) or has_bad_history(parameters, node, scored):
        skip_quiets(picker)
        return True
    return hangs_too_much(worker, node, scored)


cdef inline int late_move_reduction(SearchWorker worker, const Node* node, const ScoredMove* scored) noexcept nogil:
    """LMR for the move just made."""
    cdef const Parameters* parameters = &worker.parameters
    if node.depth <= 1 or is_good_noisy(scored):
        return 0
    cdef int reduction = base_reduction(worker, node.depth, node.moves_tried)
    reduction -= min(node.correction, <int>LARGEST_CORRECTION) * parameters.lmr_correction
    if not node.improving:
        reduction += parameters.lmr_not_improving
    if node.kind == CUT_NODE:
        reduction += parameters.lmr_cut_node
    if node.kind == PV_NODE:
        reduction -= parameters.lmr_pv_node
    if node.in_check or frame(worker.kernel).checked:
        reduction -= parameters.lmr_check
    if is_quiet(scored) and node.omissions == OMITS_NOTHING:  # a candidate's score is no history
        if scored.score >= KILLER:
            reduction -= parameters.lmr_killer
        else:
            reduction -= clamp(scored.score * parameters.lmr_history // LMR_UNIT, LARGEST_HISTORY_REDUCTION)
    return max(reduction, 0) // LMR_UNIT
