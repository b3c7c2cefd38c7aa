# Which moves alpha-beta skips, and how much less deeply it searches the late ones.

from heterodox.engine.basics cimport END_TURN, Move, clamp, msb
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.heuristics cimport OMITS_NOTHING
from heterodox.engine.search.picker cimport BAD_NOISY, GOOD_NOISY, KILLER, Picker, is_quiet, skip_quiets
from heterodox.engine.search.scores cimport escapes_loss
from heterodox.engine.search.stack cimport Node, Parameters
from heterodox.engine.search.tree cimport LOG_OF_TWO, LOG_TABLE_SIZE, Tree


cdef inline int late_move_count(const Parameters* parameters, const Node* node) noexcept nogil:
    cdef int count = (parameters.lmp_base + node.depth * node.depth) * parameters.lmp_percent // 100
    return 1 + (count if node.improving else count // 2)


cdef inline bint is_late(const Parameters* parameters, const Node* node) noexcept nogil:
    """Late move pruning. Candidates at the last turn of depth are in no useful order, and cost only an evaluation."""
    if node.omissions != OMITS_NOTHING and node.depth == 1:
        return False
    return node.moves_tried >= late_move_count(parameters, node)


cdef inline bint is_futile(const Parameters* parameters, const Node* node) noexcept nogil:
    """Futility pruning: no quiet turn is likely to lift the static eval to alpha."""
    if node.mid_turn or node.depth > parameters.futility_max_depth:
        return False
    return node.static_eval + parameters.futility_margin * (1 + node.depth) <= node.first_alpha


cdef inline bint loses_too_much(const Parameters* parameters, const Node* node, int move_score) noexcept nogil:
    """SEE pruning of a noisy move."""
    if move_score >= 0 or node.depth > parameters.see_max_depth:
        return False
    return move_score - BAD_NOISY < -parameters.see_margin * (1 + node.depth)


cdef inline bint prune_move(Tree tree, const Node* node, Picker* picker, Move move) noexcept nogil:
    """Whether to skip the move just picked. A quiet one takes all later quiet ones with it."""
    if not node.selective or not escapes_loss(node.best_score) or move == END_TURN:
        return False
    if not is_quiet(picker.score):
        return loses_too_much(&tree.parameters, node, picker.score)
    if is_futile(&tree.parameters, node) or is_late(&tree.parameters, node):
        skip_quiets(picker)
        return True
    return False


cdef inline int base_reduction(Tree tree, int depth, int moves_tried) noexcept nogil:
    """Grows with the logarithms of both."""
    cdef const Parameters* parameters = &tree.parameters
    cdef int log_depth = tree.logarithms[min(depth, LOG_TABLE_SIZE - 1)]
    cdef int log_moves = tree.logarithms[moves_tried] if moves_tried < LOG_TABLE_SIZE else LOG_OF_TWO * msb(moves_tried)
    return (log_depth * log_moves + parameters.lmr_base) * parameters.lmr_eighths // (8 * parameters.lmr_divisor)


cdef inline int late_move_reduction(Tree tree, const Node* node, int move_score) noexcept nogil:
    """LMR for the move just made."""
    if node.depth <= 1 or move_score >= GOOD_NOISY or tree.exhaustive:
        return 0
    cdef int reduction = base_reduction(tree, node.depth, node.moves_tried)
    reduction += not node.improving
    reduction -= node.is_pv
    reduction -= node.in_check or frame(tree.kernel).checked
    if move_score >= KILLER:
        reduction -= 1
    elif is_quiet(move_score) and node.omissions == OMITS_NOTHING:  # a candidate's score is no history
        reduction -= clamp(move_score // tree.parameters.lmr_history_divisor, tree.parameters.lmr_history_max)
    return reduction
