# The steps that alpha-beta and quiescence take alike at a node.

from heterodox.engine.basics cimport DECIDED, MATE, NO_MOVE, NO_SCORE, PROVED, UNBOUNDED, Move, magnitude, prefetch
from heterodox.engine.kernel cimport Frame, frame, reversible_turns
from heterodox.engine.search.correction cimport corrected
from heterodox.engine.search.history cimport history_slot, quiet_history
from heterodox.engine.search.scores cimport is_decisive, score_from_table, score_to_table
from heterodox.engine.search.stack cimport NO_GAIN, PV_NODE, ScoredMove, Node, update_pv
from heterodox.engine.search.table cimport LOWER_BOUND, UPPER_BOUND, Entry, bucket
from heterodox.engine.search.worker cimport SearchWorker, height_of, stack_entry

cdef enum:
    # The bound that a search for a mate stores when it finds none. Any other search may have pruned the mate away.
    NO_MATE = DECIDED - 1


cdef inline void open_node(SearchWorker worker, Node* node, int alpha, int beta, int depth, int kind) noexcept nogil:
    cdef const Frame* now = frame(worker.kernel)
    node.alpha, node.beta, node.depth, node.kind = alpha, beta, depth, kind
    node.height = height_of(worker)
    node.mid_turn = now.part > 0
    node.in_check = now.checked
    node.raw_eval = NO_SCORE
    node.excluded = stack_entry(worker).excluded
    node.tt_move = node.best_move = NO_MOVE
    node.tt_extension = node.moves_tried = node.correction = 0
    node.best_score = -UNBOUNDED
    stack_entry(worker).pv_length = 0


cdef inline bint asks_for_mate(const Node* node) noexcept nogil:
    return node.alpha >= DECIDED or node.beta <= -DECIDED


cdef inline int tt_cutoff(SearchWorker worker, const Node* node, const Entry* entry) noexcept nogil:
    """The stored score if it settles the node, or NO_SCORE. A PV node is searched all the same, to have its line."""
    if node.kind == PV_NODE or entry.depth < node.depth:
        return NO_SCORE
    if frame(worker.kernel).clock + 2 * node.depth >= worker.kernel.clock_limit:  # the key knows nothing of the clock
        return NO_SCORE
    cdef int score = score_from_table(entry.score, node.height)
    if magnitude(score) > PROVED and not mate_still_holds(worker, score):
        return NO_SCORE
    if asks_for_mate(node) and magnitude(score) < NO_MATE:
        return NO_SCORE
    cdef int needed_bound = LOWER_BOUND if score >= node.beta else UPPER_BOUND
    return score if entry.bound & needed_bound else NO_SCORE


cdef inline bint mate_still_holds(SearchWorker worker, int mate_score) noexcept nogil:
    """A stored mate may run into the clock, or into a repetition that the game has made possible since."""
    cdef const Frame* now = frame(worker.kernel)
    if now.clock + MATE - magnitude(mate_score) - height_of(worker) > worker.kernel.clock_limit:
        return False
    return not worker.has_repeated or reversible_turns(now) < height_of(worker) or worker.table.is_recent(now.key)


cdef inline void evaluate_node(SearchWorker worker, Node* node, const Entry* entry) noexcept nogil:
    """After `find_corrections`. `entry` is NULL if the table has none."""
    if entry != NULL and entry.static_eval != NO_SCORE:
        node.raw_eval = entry.static_eval
    else:
        node.raw_eval = worker.evaluator.evaluate()
    node.static_eval = node.estimate = corrected(worker, node)
    node.correction = magnitude(node.static_eval - node.raw_eval)
    if entry != NULL and not is_decisive(entry.score):
        if entry.bound & (LOWER_BOUND if entry.score > node.static_eval else UPPER_BOUND):
            node.estimate = entry.score


cdef inline int opponents_gain(SearchWorker worker, const Node* node) noexcept nogil:
    """How much the turn that led here raised its mover's static eval."""
    return -node.static_eval - worker.static_evals[node.height - 1]


cdef inline bint make_move(SearchWorker worker, const ScoredMove* scored) noexcept nogil:
    stack_entry(worker).move_id, stack_entry(worker).reduction = scored.id, 0
    stack_entry(worker).quiet_history = NULL
    if scored.gain == NO_GAIN:
        stack_entry(worker).quiet_history = quiet_history(worker.histories, frame(worker.kernel))
        stack_entry(worker).quiet_history += history_slot(scored.move, scored.threats)
    if not worker.kernel.make(scored.move):
        return False
    prefetch(bucket(worker.table, frame(worker.kernel).key))
    return True


cdef inline bint take_score(SearchWorker worker, Node* node, Move move, int score) noexcept nogil:
    """Note the score of a move that has been taken back, and return whether it is a cutoff."""
    node.best_score = max(node.best_score, score)
    if score <= node.alpha:
        return False
    node.alpha, node.best_move = score, move
    if node.kind == PV_NODE:
        update_pv(stack_entry(worker), move)
    return score >= node.beta


cdef inline void store(SearchWorker worker, const Node* node, int bound) noexcept nogil:
    cdef int score = score_to_table(node.best_score, node.height)
    if asks_for_mate(node) and not is_decisive(score):
        score = NO_MATE if bound == UPPER_BOUND else -NO_MATE
    worker.table.store(frame(worker.kernel).key, Entry(node.best_move, score, node.raw_eval, node.depth, bound))
