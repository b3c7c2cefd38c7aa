"""Quiescence: beyond the depth, play out the noisy moves, so that only calm positions are evaluated."""

from heterodox.engine.basics cimport END_TURN, NO_MOVE, NO_SCORE, UNBOUNDED
from heterodox.engine.kernel cimport frame, unmake
from heterodox.engine.search.candidates cimport quiescence_score
from heterodox.engine.search.correction cimport find_corrections
from heterodox.engine.search.heuristics cimport OMITS_NOTHING
from heterodox.engine.search.node cimport evaluate_node, make_choice, open_node, store, take_score, tt_cutoff
from heterodox.engine.search.picker cimport Picker, is_good_noisy, pick, skip_quiets, start_picking
from heterodox.engine.search.scores cimport escapes_loss, is_decisive
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.stack cimport CUT_NODE, PV_NODE, Choice, Node
from heterodox.engine.search.table cimport LOWER_BOUND, NO_BOUND, UPPER_BOUND, Entry, probe
from heterodox.engine.search.tree cimport Tree, score_if_over, score_without_moves

cdef enum:
    MAX_STEPS = 12

# How many moves are tried at each step. Unlimited, a board full of queens would take hours.
cdef int WIDTHS[MAX_STEPS]
WIDTHS[:] = [16, 8, 4, 3, 2, 2, 1, 1, 1, 1, 1, 1]


cdef int quiesce(Tree tree, int alpha, int beta, bint is_pv, int step) noexcept nogil:
    """`step` counts the parts since the depth ran out."""
    cdef Node node
    cdef Entry entry
    cdef int score
    open_node(tree, &node, alpha, beta, 0, PV_NODE if is_pv else CUT_NODE)
    # From here on, a check that is not to be answered any more counts as none.
    node.in_check &= step - frame(tree.kernel).part < tree.parameters.evasion_parts
    if node.mid_turn:
        search_moves(tree, &node, step)
        return node.best_score

    # Step 1. The line may end here.
    score = score_if_over(tree)
    if score != NO_SCORE:
        return score

    # Step 2. The transposition table.
    find_corrections(tree, &node)
    cdef bint uses_table = tree.parameters.quiescence_uses_table
    cdef bint tt_hit = uses_table and probe(tree.table, frame(tree.kernel).key, &entry)
    if tt_hit:
        node.tt_move = entry.move
        score = tt_cutoff(tree, &node, &entry)
        if score != NO_SCORE:
            return score

    # Step 3. Stand pat: unless it is in check, the mover need not be noisy.
    if not node.in_check:
        evaluate_node(tree, &node, &entry if tt_hit else NULL)
        node.best_score = node.estimate
        if node.best_score >= beta or step >= MAX_STEPS:
            if uses_table and not tt_hit:
                tree.table.store(frame(tree.kernel).key, Entry(NO_MOVE, 0, node.raw_eval, 0, NO_BOUND))
            return node.best_score
        node.alpha = max(alpha, node.best_score)

    # Step 4. Try the noisy moves, or in check all of them.
    search_moves(tree, &node, step)
    if uses_table and not tree.aborted:
        store(tree, &node, LOWER_BOUND if node.best_score >= beta else UPPER_BOUND)
    return node.best_score


cdef inline bint is_hopeless(Tree tree, const Node* node, const Choice* choice) noexcept nogil:
    """A move that is not a good noisy one; or, by delta pruning, one that takes too little to reach alpha."""
    if not is_good_noisy(choice):
        return True
    if node.in_check or node.mid_turn or is_decisive(node.alpha):
        return False
    cdef int gain = choice.gain * tree.parameters.material_percent // 100
    if node.static_eval + gain + tree.parameters.delta_margin > node.alpha:
        return False
    return not (tree.parameters.delta_spares_checks and tree.heuristics.seems_check(choice.move))


cdef inline void search_moves(Tree tree, Node* node, int step) noexcept nogil:
    if search_picked_moves(tree, node, step, node.in_check):
        return
    if node.mid_turn and not node.in_check and not escapes_loss(node.best_score):  # the turn must be finished somehow
        if search_picked_moves(tree, node, step, True):
            return
    cdef int omissions = tree.heuristics.omissions()
    if omissions != OMITS_NOTHING:
        node.best_score = quiescence_score(tree, omissions, node.best_score)
    elif node.best_score == -UNBOUNDED:
        node.best_score = score_without_moves(tree)


cdef bint search_picked_moves(Tree tree, Node* node, int step, bint with_quiets) noexcept nogil:
    """Returns whether the node is finished early, by a cutoff or because the search is aborted."""
    cdef Picker picker
    cdef const Choice* choice
    cdef int score, width = WIDTHS[min(step, MAX_STEPS - 1)]
    cdef bint is_pv = node.kind == PV_NODE
    start_picking(&picker, tree, node.tt_move, with_quiets)
    while True:
        choice = pick(&picker, tree)
        if choice == NULL:
            return False
        if escapes_loss(node.best_score) and choice.move != END_TURN:
            if node.moves_tried >= width or is_hopeless(tree, node, choice):
                skip_quiets(&picker)
                continue
        if not make_choice(tree, choice):
            continue
        node.moves_tried += 1
        count_node(tree)
        if frame(tree.kernel).part:
            score = quiesce(tree, node.alpha, node.beta, is_pv, step + 1)
        else:
            score = -quiesce(tree, -node.beta, -node.alpha, is_pv, step + 1)
        unmake(tree.kernel)
        if tree.aborted or take_score(tree, node, choice.move, score):
            return True
