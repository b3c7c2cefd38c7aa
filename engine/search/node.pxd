# The steps that alpha-beta and quiescence take alike at a node.

from heterodox.engine.basics cimport DECIDED, MATE, NO_MOVE, NO_SCORE, PROVED, UNBOUNDED, Move, magnitude, prefetch
from heterodox.engine.kernel cimport Frame, frame
from heterodox.engine.search.correction cimport corrected
from heterodox.engine.search.history cimport history_slot, quiet_history
from heterodox.engine.search.scores cimport is_decisive, score_from_table, score_to_table
from heterodox.engine.search.stack cimport NO_GAIN, PV_NODE, Choice, Node, update_pv
from heterodox.engine.search.table cimport LOWER_BOUND, UPPER_BOUND, Entry, bucket
from heterodox.engine.search.tree cimport Tree, height_of, stack_entry

cdef enum:
    # The bound that a search for a mate stores when it finds none. Any other search may have pruned the mate away.
    NO_MATE = DECIDED - 1


cdef inline void open_node(Tree tree, Node* node, int alpha, int beta, int depth, int kind) noexcept nogil:
    cdef const Frame* now = frame(tree.kernel)
    node.alpha, node.beta, node.depth, node.kind = alpha, beta, depth, kind
    node.height = height_of(tree)
    node.mid_turn = now.part > 0
    node.in_check = now.checked
    node.raw_eval = NO_SCORE
    node.excluded = stack_entry(tree).excluded
    node.tt_move = node.best_move = NO_MOVE
    node.tt_extension = node.moves_tried = 0
    node.best_score = -UNBOUNDED
    stack_entry(tree).pv_length = 0


cdef inline bint asks_for_mate(const Node* node) noexcept nogil:
    return node.alpha >= DECIDED or node.beta <= -DECIDED


cdef inline int tt_cutoff(Tree tree, const Node* node, const Entry* entry) noexcept nogil:
    """The stored score if it settles the node, or NO_SCORE. A PV node is searched all the same, to have its line."""
    if node.kind == PV_NODE or entry.depth < node.depth:
        return NO_SCORE
    if frame(tree.kernel).clock + 2 * node.depth >= tree.kernel.clock_limit:  # the key knows nothing of the clock
        return NO_SCORE
    cdef int score = score_from_table(entry.score, node.height)
    if magnitude(score) > PROVED and not mate_still_holds(tree, score):
        return NO_SCORE
    if asks_for_mate(node) and magnitude(score) < NO_MATE:
        return NO_SCORE
    cdef int needed_bound = LOWER_BOUND if score >= node.beta else UPPER_BOUND
    return score if entry.bound & needed_bound else NO_SCORE


cdef inline bint mate_still_holds(Tree tree, int mate_score) noexcept nogil:
    """A stored mate may run into the clock, or into a repetition that the game has made possible since."""
    cdef const Frame* now = frame(tree.kernel)
    if now.clock + MATE - magnitude(mate_score) - height_of(tree) > tree.kernel.clock_limit:
        return False
    return not tree.has_repeated or now.clock < height_of(tree) or tree.table.is_recent(now.key)


cdef inline void evaluate_node(Tree tree, Node* node, const Entry* entry) noexcept nogil:
    """After `find_corrections`. `entry` is NULL if the table has none."""
    if entry != NULL and entry.static_eval != NO_SCORE:
        node.raw_eval = entry.static_eval
    else:
        node.raw_eval = tree.evaluator.evaluate()
    node.static_eval = node.estimate = corrected(tree, node)
    if entry != NULL and not is_decisive(entry.score):
        if entry.bound & (LOWER_BOUND if entry.score > node.static_eval else UPPER_BOUND):
            node.estimate = entry.score


cdef inline bint make_choice(Tree tree, const Choice* choice) noexcept nogil:
    stack_entry(tree).move_id = choice.id
    stack_entry(tree).quiet_history = NULL
    if choice.gain == NO_GAIN:
        stack_entry(tree).quiet_history = quiet_history(tree.histories, frame(tree.kernel)) + history_slot(choice.move)
    if not tree.kernel.make(choice.move):
        return False
    prefetch(bucket(tree.table, frame(tree.kernel).key))
    return True


cdef inline bint take_score(Tree tree, Node* node, Move move, int score) noexcept nogil:
    """Note the score of a move that has been taken back, and return whether it is a cutoff."""
    node.best_score = max(node.best_score, score)
    if score <= node.alpha:
        return False
    node.alpha, node.best_move = score, move
    if node.kind == PV_NODE:
        update_pv(stack_entry(tree), move)
    return score >= node.beta


cdef inline void store(Tree tree, const Node* node, int bound) noexcept nogil:
    cdef int score = score_to_table(node.best_score, node.height)
    if asks_for_mate(node) and not is_decisive(score):
        score = NO_MATE if bound == UPPER_BOUND else -NO_MATE
    tree.table.store(frame(tree.kernel).key, Entry(node.best_move, score, node.raw_eval, node.depth, bound))
