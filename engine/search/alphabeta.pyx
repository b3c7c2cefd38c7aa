"""Principal variation search below the root. Depth and the distance to a mate count whole turns.

A node is a position between turns or within one. The parts of a turn share its depth and its window.
"""

from heterodox.engine.basics cimport DECIDED, MAX_PLY, NO_MOVE, NO_SCORE, UNBOUNDED, Move, u64
from heterodox.engine.kernel cimport Frame, frame, unmake
from heterodox.engine.search.candidates cimport is_time_to_order, needs_all_moves, order_by_eval
from heterodox.engine.search.correction cimport find_corrections, update_correction
from heterodox.engine.search.heuristics cimport NO_MOVE_ID, OMITS_NOTHING, OMITS_UNLIKELY
from heterodox.engine.search.node cimport (
    asks_for_mate, evaluate_node, make_choice, open_node, store, take_score, tt_cutoff
)
from heterodox.engine.search.picker cimport (
    Picker, is_quiet, learn_from_eval, pick, restart_with_all_moves, start_picking, update_histories
)
from heterodox.engine.search.pruning cimport LMR_UNIT, base_reduction, late_move_reduction, prune_move
from heterodox.engine.search.quiescence cimport quiesce
from heterodox.engine.search.scores cimport is_decisive, mate_in, mated_in, unproved
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.sharing cimport Deferred, claim, defer, divides, release
from heterodox.engine.search.stack cimport ALL_NODE, CUT_NODE, PV_NODE, Choice, Node, Parameters, for_opponent
from heterodox.engine.search.table cimport EXACT, LOWER_BOUND, UPPER_BOUND, Entry, probe
from heterodox.engine.search.tree cimport Tree, height_of, score_if_over, score_without_moves, stack_entry

cdef enum:
    FIRST_MOVE = -1  # in place of a reduction: the move gets the full window at once
    SINGULAR_TT_DEPTH = 3  # how much shallower than the node the TT move's search may have been
    SINGULAR_MARGIN_TURNS = 16
    SINGULAR_DEPTH_DIVISOR = 2
    EXTENDED_DEPTHS = 2  # checks are extended until a line is this many times as long as the root's depth
    HUNT_ROOT_REDUCTION = 1  # at most, since the root's order is by score, which says little of where a mate is


cdef int search(Tree tree, int alpha, int beta, int depth, int kind) noexcept nogil:
    cdef Node node
    cdef Entry entry
    cdef int score
    open_node(tree, &node, alpha, beta, depth, kind)

    # Step 1. The line may end here: the game is over, or a nearer mate is known.
    if not node.mid_turn and node.height > 0:
        score = score_if_over(tree)
        if score != NO_SCORE:
            return score
        if prune_by_mate_distance(&node):
            return node.alpha

    # Step 2. The transposition table may have the answer, or at least a move to try first.
    if not node.mid_turn:
        find_corrections(tree, &node)
    cdef bint tt_hit = probe(tree.table, frame(tree.kernel).key, &entry)
    if tt_hit and not node.excluded:
        node.tt_move = entry.move
        score = tt_cutoff(tree, &node, &entry)
        if score != NO_SCORE:
            return score

    # Step 3. The static eval, on which all pruning rests.
    set_static_eval(tree, &node, &entry if tt_hit else NULL)
    cdef bint may_prune = not (node.in_check or node.mid_turn or node.excluded)
    if may_prune and tree.parameters.eval_history_percent:
        learn_from_eval(tree, &node)

    # Step 4. A position may be so good, or so bad, that it needs no move searched.
    if kind != PV_NODE and may_prune:
        score = prune_node(tree, &node)
        if score != NO_SCORE:
            return score

    # Step 5. Internal iterative reduction: with no move to start from, a shallower search finds one more cheaply.
    if may_prune and node.height > 0 and node.tt_move == NO_MOVE and depth >= tree.parameters.iir_min_depth:
        if not asks_for_mate(&node):  # there, hardly any node has a move
            node.depth -= 1

    # Step 6. Singular extension: a TT move that is far better than all others deserves a deeper search.
    if node.tt_move != NO_MOVE and may_be_singular(tree, &node, &entry):
        score = test_singularity(tree, &node, entry.score)
        if score != NO_SCORE:
            return score

    # Step 7. Search the moves.
    search_moves(tree, &node)
    if tree.aborted:
        return 0
    if node.excluded:
        return node.best_score
    if node.best_score == -UNBOUNDED:
        return score_without_moves(tree)

    # Step 8. Keep the result.
    if node.omissions == OMITS_UNLIKELY and node.best_score < node.beta:
        node.best_score = unproved(node.best_score)
    store(tree, &node, LOWER_BOUND if node.best_score >= node.beta else EXACT if node.best_move else UPPER_BOUND)
    if not (node.mid_turn or node.in_check or node.best_is_noisy or is_decisive(node.best_score)):
        update_correction(&node)
    return node.best_score


cdef inline bint prune_by_mate_distance(Node* node) noexcept nogil:
    node.alpha = max(node.alpha, mated_in(node.height))
    node.beta = min(node.beta, mate_in(node.height + 1))
    return node.alpha >= node.beta


cdef inline void set_static_eval(Tree tree, Node* node, const Entry* entry) noexcept nogil:
    """In check there is no trusting the evaluator, so the mover's last static eval stands."""
    if node.mid_turn:
        node.static_eval = tree.static_evals[node.height]
    elif node.in_check and node.height >= 2:
        node.static_eval = tree.static_evals[node.height - 2]
    else:
        evaluate_node(tree, node, entry)
    tree.static_evals[node.height] = node.static_eval
    node.improving = node.height < 2 or node.static_eval > tree.static_evals[node.height - 2]


# Pruning a whole node. Each step gives a score that ends it, or NO_SCORE.

cdef inline int prune_node(Tree tree, const Node* node) noexcept nogil:
    if is_decisive(node.beta):
        return NO_SCORE
    if node.estimate < node.beta:
        return razor(tree, node)
    cdef int score = reverse_futility(tree, node)
    return null_move(tree, node) if score == NO_SCORE else score


cdef inline int razor(Tree tree, const Node* node) noexcept nogil:
    """Far below alpha, only a noisy move can help."""
    if node.depth > tree.parameters.razor_max_depth:
        return NO_SCORE
    if node.estimate + tree.parameters.razor_margin * node.depth > node.alpha:
        return NO_SCORE
    cdef int score = quiesce(tree, node.alpha, node.beta, False, 0)
    return score if score <= node.alpha and not is_decisive(score) else NO_SCORE


cdef inline int reverse_futility(Tree tree, const Node* node) noexcept nogil:
    """Near the leaves, a static eval far above beta is unlikely to fall below it."""
    cdef const Parameters* parameters = &tree.parameters
    cdef int margin = parameters.rfp_margin * node.depth
    if node.improving:
        margin -= parameters.rfp_margin * parameters.rfp_improving_percent // 100
    if node.depth > parameters.rfp_max_depth or node.estimate - margin < node.beta:
        return NO_SCORE
    return (node.estimate + node.beta) // 2


cdef inline int null_move(Tree tree, const Node* node) noexcept nogil:
    """If even giving the turn away holds beta in a shallower search, some move surely does."""
    cdef const Parameters* parameters = &tree.parameters
    if node.depth < parameters.null_min_depth or stack_entry(tree).after_null_move:
        return NO_SCORE
    if not tree.heuristics.allows_null_move():
        return NO_SCORE
    cdef int reduction = parameters.null_reduction + node.depth // parameters.null_depth_divisor
    reduction += min((node.estimate - node.beta) // parameters.null_eval_divisor, parameters.null_eval_max_reduction)
    stack_entry(tree).move_id, stack_entry(tree).quiet_history = NO_MOVE_ID, NULL
    tree.kernel.make_null()
    count_node(tree)
    stack_entry(tree).after_null_move = True
    cdef int score = descend(tree, node.beta - 1, node.beta, node.depth - reduction, CUT_NODE)
    stack_entry(tree).after_null_move = False
    unmake(tree.kernel)
    if score < node.beta or tree.aborted:
        return NO_SCORE
    return node.beta if score >= DECIDED else score  # a win after a null move proves nothing


# Singular extensions

cdef inline bint may_be_singular(Tree tree, const Node* node, const Entry* entry) noexcept nogil:
    if node.depth < tree.parameters.singular_min_depth or not 0 < node.height < tree.root_depth:
        return False
    return entry.depth >= node.depth - SINGULAR_TT_DEPTH and entry.bound & LOWER_BOUND and not is_decisive(entry.score)


cdef inline int test_singularity(Tree tree, Node* node, int tt_score) noexcept nogil:
    """Set the TT move's extension. If another move beats beta as well, return its score (multi-cut)."""
    cdef int threshold = tt_score - tree.parameters.singular_margin * node.depth // SINGULAR_MARGIN_TURNS
    cdef int kind = CUT_NODE if node.kind == CUT_NODE else ALL_NODE
    stack_entry(tree).excluded = node.tt_move
    cdef int score = search(tree, threshold - 1, threshold, (node.depth - 1) // SINGULAR_DEPTH_DIVISOR, kind)
    stack_entry(tree).excluded = NO_MOVE
    if score < threshold:
        node.tt_extension = 1
        if node.kind != PV_NODE and score < threshold - tree.parameters.double_extension_margin:
            node.tt_extension = 2
    elif score >= node.beta and node.kind != PV_NODE and not is_decisive(score):
        return score
    elif tt_score >= node.beta:
        node.tt_extension = -1
    return NO_SCORE


# The moves of a node

cdef inline void search_moves(Tree tree, Node* node) noexcept nogil:
    cdef Picker picker
    cdef Move* later_killers = (stack_entry(tree) + 2).killers
    later_killers[0] = later_killers[1] = NO_MOVE
    node.omissions = tree.heuristics.omissions()
    node.best_is_noisy = False
    start_picking(&picker, tree, node.tt_move, True)
    while not search_picked_moves(tree, node, &picker) and needs_all_moves(node):
        node.omissions = OMITS_NOTHING
        restart_with_all_moves(&picker, tree)


cdef inline bint search_picked_moves(Tree tree, Node* node, Picker* picker) noexcept nogil:
    """Returns whether the node is finished early, by a cutoff or because the search is aborted."""
    cdef Deferred deferred
    cdef const Choice* choice
    cdef int reduction
    deferred.count = 0
    while True:
        if node.omissions != OMITS_NOTHING and is_time_to_order(node, picker):
            order_by_eval(tree, picker)
        choice = pick(picker, tree)
        if choice == NULL:
            return search_deferred_moves(tree, node, &deferred)
        if choice.move == node.excluded or prune_move(tree, node, picker, choice) or not make_choice(tree, choice):
            continue
        reduction = late_move_reduction(tree, node, choice) if node.moves_tried else FIRST_MOVE
        node.moves_tried += 1
        if node.moves_tried > 1 and divides(tree.table, node.depth):
            if defer(&deferred, tree.table, frame(tree.kernel).key, choice, reduction):
                unmake(tree.kernel)
                continue
        if search_move(tree, node, choice, reduction):
            if not tree.aborted:
                update_histories(picker, tree, node.depth)
            return True


cdef inline bint search_deferred_moves(Tree tree, Node* node, const Deferred* deferred) noexcept nogil:
    cdef int index
    for index in range(deferred.count):
        make_choice(tree, deferred.choices[index])
        if search_move(tree, node, deferred.choices[index], deferred.reductions[index]):
            return True
    return False


cdef inline bint search_move(Tree tree, Node* node, const Choice* choice, int reduction) noexcept nogil:
    """Search the move just made, take it back, and return whether that finishes the node."""
    cdef u64 key = frame(tree.kernel).key
    cdef int depth = node.depth + (node.tt_extension if choice.move == node.tt_move else 0)
    cdef bint claimed = divides(tree.table, node.depth)
    if claimed:
        claim(tree.table, key)
    cdef int score = search_child(tree, node.alpha, node.beta, depth, node.kind, reduction)
    if claimed:
        release(tree.table, key)
    unmake(tree.kernel)
    if score > node.alpha:
        node.best_is_noisy = not is_quiet(choice)
    return tree.aborted or take_score(tree, node, choice.move, score)


cdef inline int search_child(Tree tree, int alpha, int beta, int depth, int kind, int reduction) noexcept nogil:
    """The score of the part just made. Any but the first is only tested against alpha, unless it beats it."""
    cdef int score
    count_node(tree)
    if reduction == FIRST_MOVE:
        return descend(tree, alpha, beta, depth, kind)
    reduction = min(reduction, depth - (1 if frame(tree.kernel).part else 2))  # the child keeps one turn
    if reduction > 0:
        score = descend(tree, alpha, alpha + 1, depth - reduction, ALL_NODE)
        if score <= alpha or tree.aborted:
            return score
    score = descend(tree, alpha, alpha + 1, depth, ALL_NODE if kind == PV_NODE else kind)
    if score <= alpha or kind != PV_NODE or tree.aborted:
        return score
    return descend(tree, alpha, beta, depth, PV_NODE)


cdef inline int descend(Tree tree, int alpha, int beta, int depth, int kind) noexcept nogil:
    """Search the position just reached. The window, depth and kind are those of the side that moved."""
    cdef const Frame* now = frame(tree.kernel)
    if now.part:
        return search(tree, alpha, beta, depth, kind)
    if now.checked and depth > 0 and height_of(tree) < EXTENDED_DEPTHS * tree.root_depth:
        depth += tree.parameters.check_extension
    if depth <= 1:
        return -quiesce(tree, -beta, -alpha, kind == PV_NODE, 0)
    return -search(tree, -beta, -alpha, min(depth - 1, <int>MAX_PLY), for_opponent(kind))


cdef int search_root_move(Tree tree, int alpha, int beta, int depth, int place) noexcept nogil:
    """The score of the turn just made at the root, which is that far down the list."""
    cdef u64 key = frame(tree.kernel).key
    cdef int reduction = FIRST_MOVE
    if place > 0:
        reduction = base_reduction(tree, depth, place) - tree.parameters.lmr_pv_node
        reduction = max(reduction, 0) // LMR_UNIT
        if alpha >= DECIDED:
            reduction = min(reduction, <int>HUNT_ROOT_REDUCTION)
    claim(tree.table, key)
    cdef int score = search_child(tree, alpha, beta, depth, PV_NODE, reduction)
    release(tree.table, key)
    return score
