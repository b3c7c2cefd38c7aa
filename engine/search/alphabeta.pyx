"""Principal variation search below the root. Depth and the distance to a mate count whole turns.

A node is a position between turns or within one. The parts of a turn share its depth and its window.
"""

from heterodox.engine.basics cimport DECIDED, NO_MOVE, UNBOUNDED, Move, prefetch, u64
from heterodox.engine.kernel cimport Frame, frame, unmake
from heterodox.engine.search.candidates cimport is_time_to_order, needs_all_moves, order_by_eval
from heterodox.engine.search.heuristics cimport OMITS_NOTHING, OMITS_UNLIKELY
from heterodox.engine.search.picker cimport Picker, pick, restart_with_all_moves, start_picking, update_histories
from heterodox.engine.search.pruning cimport base_reduction, late_move_reduction, prune_move
from heterodox.engine.search.quiescence cimport quiesce
from heterodox.engine.search.scores cimport (
    NO_SCORE, is_decisive, mate_in, mated_in, score_from_table, score_to_table, unproved
)
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.sharing cimport Deferred, claim, defer, divides, release
from heterodox.engine.search.stack cimport Node, Parameters, update_pv
from heterodox.engine.search.table cimport EXACT, LOWER_BOUND, UPPER_BOUND, Entry, bucket, probe
from heterodox.engine.search.tree cimport Tree, height_of, score_if_over, score_without_moves, stack_entry

cdef enum:
    FIRST_MOVE = -100  # in place of a reduction: the move gets the full window at once


cdef int search(Tree tree, int alpha, int beta, int depth) noexcept nogil:
    cdef Node node
    cdef Entry entry
    cdef int score
    open_node(tree, &node, alpha, beta, depth)

    # Step 1. The line may end here: the game is over, or a nearer mate is known.
    if not node.mid_turn:
        score = score_if_over(tree)
        if score != NO_SCORE:
            return score
        if prune_by_mate_distance(&node):
            return node.alpha

    # Step 2. The transposition table may have the answer, or at least a move to try first.
    cdef bint tt_hit = probe(tree.table, frame(tree.kernel).key, &entry)
    if tt_hit:
        node.tt_move = entry.move
        score = tt_cutoff(tree, &node, &entry)
        if score != NO_SCORE:
            return score

    # Step 3. The static eval, on which all pruning rests.
    set_static_eval(tree, &node, &entry if tt_hit else NULL)

    # Step 4. A position may be so good that it needs no move searched.
    if node.selective and not node.is_pv and not node.mid_turn:
        score = reverse_futility(tree, &node)
        if score == NO_SCORE:
            score = null_move(tree, &node)
        if score != NO_SCORE:
            return score

    # Step 5. Internal iterative reduction: with no move to start from, a shallower search finds one more cheaply.
    if node.selective and not node.mid_turn and node.tt_move == NO_MOVE and depth >= tree.parameters.iir_min_depth:
        node.depth -= 1

    # Step 6. Search the moves.
    search_moves(tree, &node)
    if tree.aborted:
        return 0
    if node.best_score == -UNBOUNDED:
        return score_without_moves(tree)

    # Step 7. Keep the result.
    if node.omissions == OMITS_UNLIKELY and node.best_score < node.beta:
        node.best_score = unproved(node.best_score)
    store(tree, &node)
    return node.best_score


cdef inline void open_node(Tree tree, Node* node, int alpha, int beta, int depth) noexcept nogil:
    cdef const Frame* now = frame(tree.kernel)
    node.alpha, node.beta, node.depth = alpha, beta, depth
    node.height = height_of(tree)
    node.is_pv = beta > alpha + 1
    node.mid_turn = now.part > 0
    node.in_check = now.checked
    node.selective = not tree.exhaustive and not now.checked
    node.tt_move = node.best_move = NO_MOVE
    node.moves_tried = 0
    node.best_score = -UNBOUNDED
    stack_entry(tree).pv_length = 0


cdef inline bint prune_by_mate_distance(Node* node) noexcept nogil:
    node.alpha = max(node.alpha, mated_in(node.height))
    node.beta = min(node.beta, mate_in(node.height + 1))
    return node.alpha >= node.beta


cdef inline int tt_cutoff(Tree tree, const Node* node, const Entry* entry) noexcept nogil:
    if node.is_pv or entry.depth < node.depth:
        return NO_SCORE
    if frame(tree.kernel).clock + 2 * node.depth >= tree.kernel.clock_limit:  # the key knows nothing of the clock
        return NO_SCORE
    cdef int score = score_from_table(entry.score, node.height)
    cdef int needed_bound = LOWER_BOUND if score >= node.beta else UPPER_BOUND
    return score if entry.bound & needed_bound else NO_SCORE


cdef inline void set_static_eval(Tree tree, Node* node, const Entry* entry) noexcept nogil:
    if node.mid_turn:
        node.static_eval = tree.static_evals[node.height]
    elif node.in_check:
        node.static_eval = 0
    elif entry != NULL:
        node.static_eval = entry.static_eval
    else:
        node.static_eval = tree.evaluator.evaluate()
    tree.static_evals[node.height] = node.static_eval
    node.improving = node.height < 3 or node.static_eval > tree.static_evals[node.height - 2]


cdef inline int reverse_futility(Tree tree, const Node* node) noexcept nogil:
    """Near the leaves, a static eval far above beta is unlikely to fall below it."""
    if node.depth > tree.parameters.rfp_max_depth or is_decisive(node.beta):
        return NO_SCORE
    if node.static_eval - tree.parameters.rfp_margin * node.depth < node.beta:
        return NO_SCORE
    return (node.static_eval + node.beta) // 2


cdef inline int null_move(Tree tree, const Node* node) noexcept nogil:
    """If even giving the turn away holds beta in a shallower search, some move surely does."""
    cdef const Parameters* parameters = &tree.parameters
    cdef int lead = node.static_eval - node.beta
    if lead < 0 or node.depth < parameters.null_min_depth or is_decisive(node.beta):
        return NO_SCORE
    if stack_entry(tree).after_null_move or not tree.heuristics.allows_null_move():
        return NO_SCORE
    cdef int reduction = parameters.null_reduction + node.depth // parameters.null_depth_divisor
    reduction += min(lead // parameters.null_eval_divisor, parameters.null_eval_max_reduction)
    tree.kernel.make_null()
    count_node(tree)
    stack_entry(tree).after_null_move = True
    cdef int score = descend(tree, node.beta - 1, node.beta, node.depth - reduction)
    stack_entry(tree).after_null_move = False
    unmake(tree.kernel)
    if score < node.beta or tree.aborted:
        return NO_SCORE
    return node.beta if score >= DECIDED else score  # a win after a null move proves nothing


cdef inline void search_moves(Tree tree, Node* node) noexcept nogil:
    cdef Picker picker
    node.first_alpha = node.alpha
    node.omissions = tree.heuristics.omissions()
    start_picking(&picker, tree, node.tt_move, True)
    while not search_picked_moves(tree, node, &picker) and needs_all_moves(tree, node):
        node.omissions = OMITS_NOTHING
        restart_with_all_moves(&picker, tree)


cdef inline bint search_picked_moves(Tree tree, Node* node, Picker* picker) noexcept nogil:
    """Returns whether the node is finished early, by a cutoff or because the search is aborted."""
    cdef Deferred deferred
    cdef Move move
    cdef int reduction
    cdef u64 key
    deferred.count = 0
    while True:
        if node.omissions != OMITS_NOTHING and is_time_to_order(node, picker):
            order_by_eval(tree, picker)
        move = pick(picker, tree)
        if move == NO_MOVE:
            return search_deferred_moves(tree, node, &deferred)
        if prune_move(tree, node, picker, move) or not tree.kernel.make(move):
            continue
        key = frame(tree.kernel).key
        prefetch(bucket(tree.table, key))
        reduction = late_move_reduction(tree, node, picker.score) if node.moves_tried else FIRST_MOVE
        node.moves_tried += 1
        if node.moves_tried > 1 and divides(tree.table, node.depth):
            if defer(&deferred, tree.table, key, move, reduction):
                unmake(tree.kernel)
                continue
        if search_move(tree, node, move, reduction):
            if not tree.aborted:
                update_histories(picker, tree, node.depth)
            return True


cdef inline bint search_deferred_moves(Tree tree, Node* node, const Deferred* deferred) noexcept nogil:
    cdef int index
    for index in range(deferred.count):
        tree.kernel.make(deferred.moves[index])
        if search_move(tree, node, deferred.moves[index], deferred.reductions[index]):
            return True
    return False


cdef inline bint search_move(Tree tree, Node* node, Move move, int reduction) noexcept nogil:
    """Search the move just made, take it back, and return whether that finishes the node."""
    cdef u64 key = frame(tree.kernel).key
    cdef bint claimed = divides(tree.table, node.depth)
    if claimed:
        claim(tree.table, key)
    cdef int score = search_child(tree, node.alpha, node.beta, node.depth, reduction)
    if claimed:
        release(tree.table, key)
    unmake(tree.kernel)
    if tree.aborted:
        return True
    node.best_score = max(node.best_score, score)
    if score <= node.alpha:
        return False
    node.alpha, node.best_move = score, move
    if node.is_pv:
        update_pv(stack_entry(tree), move)
    return score >= node.beta


cdef inline int search_child(Tree tree, int alpha, int beta, int depth, int reduction) noexcept nogil:
    """The score of the part just made. Any but the first is only tested against alpha, unless it beats it."""
    cdef int score
    count_node(tree)
    if reduction == FIRST_MOVE:
        return descend(tree, alpha, beta, depth)
    reduction = min(reduction, depth - (1 if frame(tree.kernel).part else 2))  # the child keeps one turn
    if reduction > 0:
        score = descend(tree, alpha, alpha + 1, depth - reduction)
        if score <= alpha or tree.aborted:
            return score
    score = descend(tree, alpha, alpha + 1, depth)
    if score <= alpha or score >= beta or tree.aborted:
        return score
    return descend(tree, alpha, beta, depth)


cdef inline int descend(Tree tree, int alpha, int beta, int depth) noexcept nogil:
    """Search the position just reached, with the depth and window of the side that moved."""
    cdef const Frame* now = frame(tree.kernel)
    if now.part:
        return search(tree, alpha, beta, depth)
    cdef bint check_extension = now.checked and depth > 0 and height_of(tree) < 2 * tree.root_depth
    if not check_extension:
        depth -= 1
    if depth <= 0:
        return -quiesce(tree, -beta, -alpha, 0)
    return -search(tree, -beta, -alpha, depth)


cdef inline void store(Tree tree, const Node* node) noexcept nogil:
    cdef int bound = EXACT
    if node.best_score >= node.beta:
        bound = LOWER_BOUND
    elif node.best_move == NO_MOVE:
        bound = UPPER_BOUND
    cdef int score = score_to_table(node.best_score, node.height)
    tree.table.store(frame(tree.kernel).key, Entry(node.best_move, score, node.static_eval, node.depth, bound))


cdef int search_root_move(Tree tree, int alpha, int beta, int depth, int place) noexcept nogil:
    """The score of the turn just made at the root, which is that far down the list."""
    cdef u64 key = frame(tree.kernel).key
    cdef int reduction = FIRST_MOVE
    if place > 0:
        reduction = 0 if tree.exhaustive else base_reduction(tree, depth, place) - 1
    claim(tree.table, key)
    cdef int score = search_child(tree, alpha, beta, depth, reduction)
    release(tree.table, key)
    return score
