"""Principal variation search below the root. Depth and the distance to a mate count whole turns.

A node is a position between turns or within one. The parts of a turn share its depth and its window.
"""

from heterodox.engine.basics cimport DECIDED, MAX_PLY, NO_MOVE, NO_SCORE, UNBOUNDED, Move
from heterodox.engine.kernel cimport Frame, frame, unmake
from heterodox.engine.search.candidates cimport (
    goes_by_regret, is_time_to_order, needs_all_moves, note_shortfalls, order_candidates, prune_by_regret
)
from heterodox.engine.search.correction cimport find_corrections, update_correction
from heterodox.engine.search.heuristics cimport NO_MOVE_ID, OMITS_NOTHING, OMITS_UNLIKELY
from heterodox.engine.search.learning cimport (
    history_bonus, learn_from_cutoff, learn_from_eval, learn_from_fail_low, reward_last_continuations, reward_opponent
)
from heterodox.engine.search.node cimport (
    asks_for_mate, evaluate_node, make_move, open_node, opponents_gain, store, take_score, tt_cutoff
)
from heterodox.engine.search.picker cimport Picker, is_good_noisy, is_quiet, pick, restart_with_all_moves, start_picking
from heterodox.engine.search.pruning cimport LMR_UNIT, base_reduction, late_move_reduction, prune_move
from heterodox.engine.search.quiescence cimport quiesce
from heterodox.engine.search.scores cimport is_decisive, mate_in, mated_in, unproved
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.stack cimport ALL_NODE, CUT_NODE, PV_NODE, ScoredMove, Node, Parameters, for_opponent
from heterodox.engine.search.table cimport EXACT, LOWER_BOUND, UPPER_BOUND, Entry, probe
from heterodox.engine.search.worker cimport SearchWorker, height_of, score_if_over, score_without_moves, stack_entry

cdef enum:
    FIRST_MOVE = -1  # in place of a reduction: the move gets the full window at once
    SINGULAR_TT_DEPTH = 3  # how much shallower than the node the TT move's search may have been
    SINGULAR_MARGIN_TURNS = 16
    SINGULAR_DEPTH_DIVISOR = 2
    EXTENDED_DEPTHS = 2  # a line is extended until it is this many times as long as the root's depth
    LOW_DEPTH = 7  # up to which a move may be extended without a test
    SHALLOWEST_ALPHA_REDUCTION = 3
    MATE_ROOT_REDUCTION = 1  # at most, since the root's order is by score, which says little of where a mate is


cdef int search(SearchWorker worker, int alpha, int beta, int depth, int kind) noexcept nogil:
    cdef Node node
    cdef Entry entry
    cdef int score
    open_node(worker, &node, alpha, beta, depth, kind)

    # Step 1. The line may end here: the game is over, or a nearer mate is known.
    if not node.mid_turn and node.height > 0:
        score = score_if_over(worker)
        if score != NO_SCORE:
            return score
        if prune_by_mate_distance(&node):
            return node.alpha

    # Step 2. The transposition table may have the answer, or at least a move to try first.
    if not node.mid_turn:
        find_corrections(worker, &node)
    cdef bint tt_hit = probe(worker.table, frame(worker.kernel).key, &entry)
    if tt_hit and not node.excluded:
        node.tt_move = entry.move
        score = tt_cutoff(worker, &node, &entry)
        if score != NO_SCORE:
            if score < node.beta:
                reward_opponent(worker, &node, worker.parameters.table_fail_low_percent)
            return score

    # Step 3. The static eval, on which all pruning rests.
    set_static_eval(worker, &node, &entry if tt_hit else NULL)
    cdef bint may_prune = not (node.in_check or node.mid_turn or node.excluded)
    if may_prune and worker.parameters.eval_history_percent:
        learn_from_eval(worker, &node)

    # Step 4. A position may be so good, or so bad, that it needs no move searched.
    if kind != PV_NODE and may_prune:
        node.depth += hindsight(worker, &node)
        score = prune_node(worker, &node)
        if score != NO_SCORE:
            return score

    # Step 5. Internal iterative reduction: with no move to start from, a shallower search finds one more cheaply.
    if may_prune and node.height > 0 and node.tt_move == NO_MOVE and depth >= worker.parameters.iir_min_depth:
        if not asks_for_mate(&node):  # there, hardly any node has a move
            node.depth -= 1

    # Step 6. ProbCut: what is far above beta in a shallow search is most likely above it in a deep one.
    if kind != PV_NODE and not (node.mid_turn or node.excluded or is_decisive(node.beta)):
        score = probcut(worker, &node, &entry if tt_hit else NULL)
        if score != NO_SCORE:
            return score

    # Step 7. Singular extension: a TT move that is far better than all others deserves a deeper search.
    if node.tt_move != NO_MOVE and may_be_singular(worker, &node, &entry):
        score = test_singularity(worker, &node, entry.score)
        if score != NO_SCORE:
            return score
    elif node.tt_move != NO_MOVE and may_prune:
        node.tt_extension = seems_singular(worker, &node, &entry)

    # Step 8. Search the moves.
    search_moves(worker, &node)
    if worker.aborted:
        return 0
    if node.excluded:
        return node.best_score
    if node.best_score == -UNBOUNDED:
        return score_without_moves(worker)

    # Step 9. Keep the result.
    if node.best_move == NO_MOVE:
        learn_from_fail_low(worker, &node)
    if node.omissions == OMITS_UNLIKELY and node.best_score < node.beta:
        node.best_score = unproved(node.best_score)
    store(worker, &node, LOWER_BOUND if node.best_score >= node.beta else EXACT if node.best_move else UPPER_BOUND)
    if not (node.mid_turn or node.in_check or node.best_is_noisy or is_decisive(node.best_score)):
        update_correction(&node)
    return node.best_score


cdef inline bint prune_by_mate_distance(Node* node) noexcept nogil:
    node.alpha = max(node.alpha, mated_in(node.height))
    node.beta = min(node.beta, mate_in(node.height + 1))
    return node.alpha >= node.beta


cdef inline void set_static_eval(SearchWorker worker, Node* node, const Entry* entry) noexcept nogil:
    """In check there is no trusting the evaluator, so the mover's last static eval stands."""
    if node.mid_turn:
        node.static_eval = worker.static_evals[node.height]
    elif node.in_check and node.height >= 2:
        node.static_eval = worker.static_evals[node.height - 2]
    else:
        evaluate_node(worker, node, entry)
    worker.static_evals[node.height] = node.static_eval
    node.improving = node.height < 2 or node.static_eval > worker.static_evals[node.height - 2]


cdef inline int hindsight(SearchWorker worker, const Node* node) noexcept nogil:
    """A change of depth. The static eval shows whether the turn that led here deserved its reduction."""
    cdef int reduction = (stack_entry(worker) - 1).reduction
    if reduction == 0 or (frame(worker.kernel) - 1).checked or asks_for_mate(node):
        return 0
    cdef int gain = opponents_gain(worker, node)
    if gain > 0 and reduction >= worker.parameters.hindsight_min_reduction:
        return 1
    return -1 if gain < -worker.parameters.hindsight_margin and node.depth > 1 else 0


cdef inline bint may_extend(SearchWorker worker) noexcept nogil:
    return height_of(worker) < EXTENDED_DEPTHS * worker.root_depth


# Pruning a whole node. Each step gives a score that ends it, or NO_SCORE.

cdef inline int prune_node(SearchWorker worker, const Node* node) noexcept nogil:
    if is_decisive(node.beta):
        return NO_SCORE
    if node.estimate < node.beta:
        return razor(worker, node)
    cdef int score = reverse_futility(worker, node)
    return null_move(worker, node) if score == NO_SCORE else score


cdef inline int razor(SearchWorker worker, const Node* node) noexcept nogil:
    """Far below alpha, only a noisy move can help."""
    if node.depth > worker.parameters.razor_max_depth:
        return NO_SCORE
    if node.estimate + worker.parameters.razor_margin * node.depth > node.alpha:
        return NO_SCORE
    cdef int score = quiesce(worker, node.alpha, node.beta, False, 0)
    return score if score <= node.alpha and not is_decisive(score) else NO_SCORE


cdef inline int reverse_futility(SearchWorker worker, const Node* node) noexcept nogil:
    """Near the leaves, a static eval far above beta is unlikely to fall below it."""
    cdef const Parameters* parameters = &worker.parameters
    cdef int margin = parameters.rfp_margin * node.depth
    if node.improving:
        margin -= parameters.rfp_margin * parameters.rfp_improving_percent // 100
    if node.height > 0 and opponents_gain(worker, node) < 0:
        margin -= parameters.rfp_worsening_margin
    margin += node.correction * parameters.rfp_correction_percent // 100
    if node.depth > parameters.rfp_max_depth or node.estimate - margin < node.beta:
        return NO_SCORE
    return (node.estimate + node.beta) // 2


cdef inline int null_move(SearchWorker worker, const Node* node) noexcept nogil:
    """If even giving the turn away holds beta in a shallower search, some move surely does."""
    cdef const Parameters* parameters = &worker.parameters
    if node.depth < parameters.null_min_depth or stack_entry(worker).after_null_move:
        return NO_SCORE
    if (parameters.null_needs_cut_node and node.kind != CUT_NODE) or not worker.heuristics.allows_null_move():
        return NO_SCORE
    cdef int reduction = parameters.null_reduction + node.depth // parameters.null_depth_divisor
    reduction += min((node.estimate - node.beta) // parameters.null_eval_divisor, parameters.null_eval_max_reduction)
    stack_entry(worker).move_id, stack_entry(worker).quiet_history, stack_entry(worker).reduction = NO_MOVE_ID, NULL, 0
    worker.kernel.make_null()
    count_node(worker)
    stack_entry(worker).after_null_move = True
    cdef int score = descend(worker, node.beta - 1, node.beta, node.depth - reduction, CUT_NODE)
    stack_entry(worker).after_null_move = False
    unmake(worker.kernel)
    if score < node.beta or worker.aborted:
        return NO_SCORE
    return node.beta if score >= DECIDED else score  # a win after a null move proves nothing


cdef inline int probcut(SearchWorker worker, Node* node, const Entry* entry) noexcept nogil:
    """`entry` is NULL if the table has none."""
    cdef const Parameters* parameters = &worker.parameters
    cdef int bound = node.beta + parameters.probcut_margin
    if entry != NULL and entry.bound & LOWER_BOUND and entry.depth >= node.depth - parameters.probcut_reduction:
        if node.beta + parameters.probcut_table_margin <= entry.score < DECIDED:
            return entry.score
    if node.depth < parameters.probcut_min_depth or node.in_check or is_decisive(bound):
        return NO_SCORE
    if entry != NULL and entry.bound and entry.score < bound:
        return NO_SCORE
    cdef int score = try_noisy_moves(worker, node, bound)
    return score if score == NO_SCORE or is_decisive(score) else score - parameters.probcut_margin


cdef int try_noisy_moves(SearchWorker worker, Node* node, int bound) noexcept nogil:
    """The score of the first that reaches the bound, both in quiescence and in a shallow search; or NO_SCORE."""
    cdef Picker picker
    cdef const ScoredMove* scored
    cdef int gain, score, depth = max(node.depth - worker.parameters.probcut_reduction, 1)
    start_picking(&picker, worker, node.tt_move, False)
    while not worker.aborted:
        scored = pick(&picker, worker)
        if scored == NULL:
            break
        if not is_good_noisy(scored):
            continue
        gain = worker.heuristics.net_gain(scored.move, scored.gain) * worker.parameters.material_percent // 100
        if node.static_eval + gain < bound or not make_move(worker, scored):
            continue
        count_node(worker)
        score = descend(worker, bound - 1, bound, 1, node.kind)
        if score >= bound and depth > 1 and not worker.aborted:
            score = descend(worker, bound - 1, bound, depth, node.kind)
        unmake(worker.kernel)
        if score >= bound and not worker.aborted:
            node.depth, node.best_move, node.best_score = depth, scored.move, score
            store(worker, node, LOWER_BOUND)
            return score
    return NO_SCORE


# Singular extensions

cdef inline bint may_be_singular(SearchWorker worker, const Node* node, const Entry* entry) noexcept nogil:
    """Further from the root, the few moves of a bare king would be extended until no mate could be found."""
    if node.depth < worker.parameters.singular_min_depth or not 0 < node.height < worker.root_depth:
        return False
    return entry.depth >= node.depth - SINGULAR_TT_DEPTH and entry.bound & LOWER_BOUND and not is_decisive(entry.score)


cdef inline int test_singularity(SearchWorker worker, Node* node, int tt_score) noexcept nogil:
    """Set the TT move's extension. If another move beats beta as well, return its score (multi-cut)."""
    cdef int threshold = tt_score - worker.parameters.singular_margin * node.depth // SINGULAR_MARGIN_TURNS
    cdef int kind = CUT_NODE if node.kind == CUT_NODE else ALL_NODE
    stack_entry(worker).excluded = node.tt_move
    cdef int score = search(worker, threshold - 1, threshold, (node.depth - 1) // SINGULAR_DEPTH_DIVISOR, kind)
    stack_entry(worker).excluded = NO_MOVE
    if score < threshold:
        node.tt_extension = 1
        if node.kind != PV_NODE and score < threshold - worker.parameters.double_extension_margin:
            node.tt_extension = 2
    elif score >= node.beta and node.kind != PV_NODE and not is_decisive(score):
        return score
    elif tt_score >= node.beta:
        node.tt_extension = -worker.parameters.negative_extension
    elif node.kind == CUT_NODE:
        node.tt_extension = -worker.parameters.cut_node_negative_extension
    return NO_SCORE


cdef inline bint seems_singular(SearchWorker worker, const Node* node, const Entry* entry) noexcept nogil:
    """A move that has cut off where the position looks bad is likely to be the only one that does."""
    if node.kind != CUT_NODE or node.depth > LOW_DEPTH or entry.bound != LOWER_BOUND or is_decisive(node.alpha):
        return False
    return node.static_eval <= node.alpha - worker.parameters.low_depth_extension_margin and may_extend(worker)


# The moves of a node

cdef inline void search_moves(SearchWorker worker, Node* node) noexcept nogil:
    cdef Picker picker
    cdef Move* later_killers = (stack_entry(worker) + 2).killers
    later_killers[0] = later_killers[1] = NO_MOVE
    node.omissions = worker.heuristics.omissions()
    node.best_is_noisy = False
    start_picking(&picker, worker, node.tt_move, True)
    while not search_picked_moves(worker, node, &picker) and needs_all_moves(node):
        node.omissions = OMITS_NOTHING
        restart_with_all_moves(&picker, worker)


cdef inline bint search_picked_moves(SearchWorker worker, Node* node, Picker* picker) noexcept nogil:
    """Returns whether the node is finished early, by a cutoff or because the search is aborted."""
    cdef ScoredMove* scored
    cdef int alpha = node.alpha
    cdef bint by_regret = goes_by_regret(node), is_cutoff = False
    while not is_cutoff:
        scored = next_move(worker, node, picker, by_regret)
        if scored == NULL:
            break
        alpha = node.alpha
        scored.result = search_move(worker, node, scored)
        if worker.aborted:
            return True
        is_cutoff = take_score(worker, node, scored.move, scored.result)
        if node.alpha > alpha:
            node.best_is_noisy = not is_quiet(scored)
        if node.alpha > alpha and not is_cutoff and not is_decisive(node.alpha):
            node.depth -= SHALLOWEST_ALPHA_REDUCTION <= node.depth <= worker.parameters.alpha_reduction_max_depth
    if by_regret:
        note_shortfalls(worker, node, picker)
    if is_cutoff:
        learn_from_cutoff(worker, node, picker, alpha)
    return is_cutoff


cdef inline ScoredMove* next_move(SearchWorker worker, const Node* node, Picker* picker, bint by_regret) noexcept nogil:
    """Make the next move that is legal and not pruned. NULL if there is none."""
    cdef ScoredMove* scored
    cdef bint is_pruned
    while True:
        if is_time_to_order(node, picker):
            order_candidates(worker, node, picker, by_regret)
        scored = pick(picker, worker)
        if scored == NULL:
            return NULL
        scored.result = NO_SCORE
        if by_regret:
            is_pruned = prune_by_regret(worker, node, scored.move)
        else:
            is_pruned = scored.move == node.excluded or prune_move(worker, node, picker, scored)
        if not is_pruned and make_move(worker, scored):
            return scored


cdef inline int search_move(SearchWorker worker, Node* node, const ScoredMove* scored) noexcept nogil:
    """The score of the move just made, which is then taken back."""
    cdef int reduction = late_move_reduction(worker, node, scored) if node.moves_tried else FIRST_MOVE
    cdef int depth = node.depth + (node.tt_extension if scored.move == node.tt_move else 0)
    node.moves_tried += 1
    cdef int score = search_child(worker, node.alpha, node.beta, depth, node.kind, reduction, node.best_score)
    unmake(worker.kernel)
    return score


cdef inline int search_child(
    SearchWorker worker, int alpha, int beta, int depth, int kind, int reduction, int best_score
) noexcept nogil:
    """The score of the part just made. Any but the first is only tested against alpha, unless it beats it."""
    cdef int score
    count_node(worker)
    if reduction == FIRST_MOVE:
        return descend(worker, alpha, beta, depth, kind)
    reduction = min(reduction, depth - (1 if frame(worker.kernel).part else 2))  # the child keeps one turn
    if reduction > 0:
        (stack_entry(worker) - 1).reduction = reduction
        score = descend(worker, alpha, alpha + 1, depth - reduction, ALL_NODE)
        (stack_entry(worker) - 1).reduction = 0
        if score <= alpha or worker.aborted:
            return score
        depth += change_of_depth(worker, score, best_score, reduction)
    score = descend(worker, alpha, alpha + 1, depth, ALL_NODE if kind == PV_NODE else kind)
    if reduction > 0 and worker.parameters.lmr_feeds_history and not worker.aborted:
        reward_last_continuations(worker, history_bonus(worker, depth) * (1 if score > alpha else -1))
    if score <= alpha or kind != PV_NODE or worker.aborted:
        return score
    return descend(worker, alpha, beta, depth, PV_NODE)


cdef inline int change_of_depth(SearchWorker worker, int score, int best_score, int reduction) noexcept nogil:
    """For the second search of a reduced move, by how well it did in the first."""
    if is_decisive(score) or is_decisive(best_score):
        return 0
    if score > best_score + worker.parameters.deeper_margin and may_extend(worker):
        return 1
    return -1 if score < best_score + worker.parameters.shallower_margin and reduction > 1 else 0


cdef inline int descend(SearchWorker worker, int alpha, int beta, int depth, int kind) noexcept nogil:
    """Search the position just reached. The window, depth and kind are those of the side that moved."""
    cdef const Frame* now = frame(worker.kernel)
    if now.part:
        return search(worker, alpha, beta, depth, kind)
    if now.checked and depth > 0 and may_extend(worker):
        depth += worker.parameters.check_extension
    if depth <= 1:
        return -quiesce(worker, -beta, -alpha, kind == PV_NODE, 0)
    return -search(worker, -beta, -alpha, min(depth - 1, <int>MAX_PLY), for_opponent(kind))


cdef int search_root_move(SearchWorker worker, int alpha, int beta, int depth, int place) noexcept nogil:
    """The score of the turn just made at the root, which is that far down the list."""
    cdef int reduction = FIRST_MOVE
    if place > 0:
        reduction = base_reduction(worker, depth, place) - worker.parameters.lmr_pv_node
        reduction = max(reduction, 0) // LMR_UNIT
        if alpha >= DECIDED:
            reduction = min(reduction, <int>MATE_ROOT_REDUCTION)
    return search_child(worker, alpha, beta, depth, PV_NODE, reduction, alpha)
