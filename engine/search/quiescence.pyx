"""Quiescence: beyond the depth, play out the noisy moves, so that only calm positions are evaluated."""

from heterodox.engine.basics cimport END_TURN, NO_MOVE, NO_SCORE, UNBOUNDED
from heterodox.engine.kernel cimport frame, unmake
from heterodox.engine.search.candidates cimport quiescence_score
from heterodox.engine.search.correction cimport find_corrections
from heterodox.engine.search.heuristics cimport OMITS_NOTHING
from heterodox.engine.search.node cimport evaluate_node, make_move, open_node, store, take_score, tt_cutoff
from heterodox.engine.search.picker cimport (
    Picker, is_good_noisy, pick, skip_quiets, start_picking, start_picking_checks
)
from heterodox.engine.search.scores cimport escapes_loss, is_decisive
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.stack cimport CUT_NODE, PV_NODE, Node, Parameters, ScoredMove
from heterodox.engine.search.table cimport LOWER_BOUND, NO_BOUND, UPPER_BOUND, Entry, probe
from heterodox.engine.search.worker cimport SearchWorker, score_if_over, score_without_moves

cdef enum:
    MAX_STEPS = 12

# How many moves are tried at each step. Unlimited, a board full of queens would take hours.
cdef int WIDTHS[MAX_STEPS]
WIDTHS[:] = [16, 8, 4, 3, 2, 2, 1, 1, 1, 1, 1, 1]


cdef int quiesce(SearchWorker worker, int alpha, int beta, bint is_pv, int step) noexcept nogil:
    """`step` counts the parts since the depth ran out."""
    cdef Node node
    cdef Entry entry
    cdef int score
    open_node(worker, &node, alpha, beta, 0, PV_NODE if is_pv else CUT_NODE)
    # From here on, a check that is not to be answered any more counts as none.
    node.in_check &= step - frame(worker.kernel).part < worker.parameters.evasion_parts
    if node.mid_turn:
        if worker.kernel.parts_are_moves:  # the evaluator knows what the rest of a series is worth, so stand pat
            node.best_score = worker.evaluator.evaluate()
            if node.best_score >= beta or step >= MAX_STEPS:
                return node.best_score
            node.alpha = max(alpha, node.best_score)
        search_moves(worker, &node, step)
        return node.best_score

    # Step 1. The line may end here.
    score = score_if_over(worker)
    if score != NO_SCORE:
        return score

    # Step 2. The transposition table.
    find_corrections(worker, &node)
    cdef bint tt_hit = probe(worker.table, frame(worker.kernel).key, &entry)
    if tt_hit:
        node.tt_move = entry.move
        score = tt_cutoff(worker, &node, &entry)
        if score != NO_SCORE:
            return score

    # Step 3. Stand pat: unless it is in check, the mover need not be noisy.
    if not node.in_check:
        evaluate_node(worker, &node, &entry if tt_hit else NULL)
        node.best_score = node.estimate
        if node.best_score >= beta or step >= MAX_STEPS:
            if not tt_hit:
                worker.table.store(frame(worker.kernel).key, Entry(NO_MOVE, 0, node.raw_eval, 0, NO_BOUND))
            return node.best_score
        node.alpha = max(alpha, node.best_score)

    # Step 4. Try the noisy moves and perhaps the checks, or in check all moves.
    search_moves(worker, &node, step)
    if not worker.aborted:
        store(worker, &node, LOWER_BOUND if node.best_score >= beta else UPPER_BOUND)
    return node.best_score


cdef inline bint is_hopeless(SearchWorker worker, Node* node, const ScoredMove* scored) noexcept nogil:
    """A move that is not a good noisy one; or, by delta pruning, one that takes too little to reach alpha."""
    cdef const Parameters* parameters = &worker.parameters
    if not is_good_noisy(scored):
        return True
    if node.in_check or node.mid_turn or is_decisive(node.alpha):
        return False
    cdef int hope = node.static_eval + parameters.delta_margin
    cdef int gain = scored.gain * parameters.material_percent // 100
    if parameters.delta_by_exchange and hope <= node.alpha < hope + gain:
        gain = worker.heuristics.net_gain(scored.move, scored.gain) * parameters.material_percent // 100
    if hope + gain > node.alpha or (parameters.delta_spares_checks and worker.heuristics.seems_check(scored.move)):
        return False
    if parameters.delta_by_exchange:  # the node's bound must allow for what the move might have won
        node.best_score = max(node.best_score, hope + gain)
    return True


cdef inline void search_moves(SearchWorker worker, Node* node, int step) noexcept nogil:
    if search_picked_moves(worker, node, step, node.in_check):
        return
    if step < worker.parameters.check_parts and not (node.in_check or node.mid_turn):
        if search_checks(worker, node, step):
            return
    if node.mid_turn and not node.in_check and not escapes_loss(node.best_score):  # the turn must be finished somehow
        if search_picked_moves(worker, node, step, True):
            return
    cdef int omissions = worker.heuristics.omissions()
    if omissions != OMITS_NOTHING:
        node.best_score = quiescence_score(worker, omissions, node.best_score)
    elif node.best_score == -UNBOUNDED:
        node.best_score = score_without_moves(worker)


cdef bint search_picked_moves(SearchWorker worker, Node* node, int step, bint with_quiets) noexcept nogil:
    """Returns whether the node is finished early, by a cutoff or because the search is aborted."""
    cdef Picker picker
    cdef const ScoredMove* scored
    cdef int width = WIDTHS[min(step, MAX_STEPS - 1)]
    start_picking(&picker, worker, node.tt_move, with_quiets)
    while True:
        scored = pick(&picker, worker)
        if scored == NULL:
            return False
        if escapes_loss(node.best_score) and scored.move != END_TURN:
            if node.moves_tried >= width or is_hopeless(worker, node, scored):
                skip_quiets(&picker)
                continue
        if make_move(worker, scored) and search_move(worker, node, scored, step):
            return True


cdef bint search_checks(SearchWorker worker, Node* node, int step) noexcept nogil:
    """The same for the quiet checks."""
    cdef Picker picker
    cdef const ScoredMove* scored
    start_picking_checks(&picker, worker)
    while True:
        scored = pick(&picker, worker)
        if scored == NULL:
            return False
        if make_move(worker, scored) and search_move(worker, node, scored, step):
            return True


cdef inline bint search_move(SearchWorker worker, Node* node, const ScoredMove* scored, int step) noexcept nogil:
    """Search the move just made, take it back, and return whether that finishes the node."""
    cdef int score
    cdef bint is_pv = node.kind == PV_NODE
    node.moves_tried += 1
    count_node(worker)
    if frame(worker.kernel).part:
        score = quiesce(worker, node.alpha, node.beta, is_pv, step + 1)
    else:
        score = -quiesce(worker, -node.beta, -node.alpha, is_pv, step + 1)
    unmake(worker.kernel)
    return worker.aborted or take_score(worker, node, scored.move, score)
