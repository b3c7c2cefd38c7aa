"""Quiescence: beyond the depth, play out the noisy moves, so that only calm positions are evaluated."""

from heterodox.engine.basics cimport END_TURN, NO_MOVE, UNBOUNDED, Move
from heterodox.engine.kernel cimport Frame, frame, unmake
from heterodox.engine.search.candidates cimport quiescence_score
from heterodox.engine.search.heuristics cimport OMITS_NOTHING
from heterodox.engine.search.picker cimport GOOD_NOISY, Picker, pick, start_picking
from heterodox.engine.search.scores cimport NO_SCORE, escapes_loss
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.tree cimport Tree, score_if_over, score_without_moves, stack_entry

cdef enum:
    MAX_STEPS = 12

# How many moves are tried at each step. Unlimited, a board full of queens would take hours.
cdef int WIDTHS[MAX_STEPS]
WIDTHS[:] = [16, 8, 4, 3, 2, 2, 1, 1, 1, 1, 1, 1]


cdef inline bint is_hopeless(Tree tree, int move_score, int stand_pat, int alpha) noexcept nogil:
    """A move that is not a good noisy one; or, by delta pruning, one that takes too little to reach alpha."""
    return move_score < GOOD_NOISY or stand_pat + move_score - GOOD_NOISY + tree.parameters.delta_margin <= alpha


cdef int quiesce(Tree tree, int alpha, int beta, int step) noexcept nogil:
    """`step` counts the parts since the depth ran out."""
    cdef const Frame* now = frame(tree.kernel)
    cdef bint evading = now.checked and step - now.part < tree.parameters.evasion_parts
    cdef int score, best_score = -UNBOUNDED, stand_pat = UNBOUNDED
    stack_entry(tree).pv_length = 0

    # Step 1. The line may end here.
    if now.part == 0:
        score = score_if_over(tree)
        if score != NO_SCORE:
            return score

    # Step 2. Stand pat: unless it is in check, the mover need not be noisy.
    if now.part == 0 and not evading:
        best_score = stand_pat = tree.evaluator.evaluate()
        if stand_pat >= beta or step >= MAX_STEPS:
            return stand_pat
        alpha = max(alpha, stand_pat)

    # Step 3. Try the noisy moves, or in check all of them.
    cdef Picker picker
    cdef Move move
    cdef int width = WIDTHS[min(step, MAX_STEPS - 1)]
    start_picking(&picker, tree, NO_MOVE, evading)
    while True:
        move = pick(&picker, tree)
        if move == NO_MOVE:
            break
        if escapes_loss(best_score) and move != END_TURN:
            if width <= 0 or is_hopeless(tree, picker.score, stand_pat, alpha):
                if now.part:
                    continue  # END_TURN may be yet to come
                break
        if not tree.kernel.make(move):
            continue
        width -= 1
        count_node(tree)
        if frame(tree.kernel).part:
            score = quiesce(tree, alpha, beta, step + 1)
        else:
            score = -quiesce(tree, -beta, -alpha, step + 1)
        unmake(tree.kernel)
        if tree.aborted:
            return 0
        if score >= beta:
            return score
        best_score = max(best_score, score)
        alpha = max(alpha, score)

    # Step 4. Allow for the moves that were not tried.
    cdef int omissions = tree.heuristics.omissions()
    if omissions != OMITS_NOTHING:
        return quiescence_score(tree, omissions, best_score)
    return score_without_moves(tree) if best_score == -UNBOUNDED else best_score
