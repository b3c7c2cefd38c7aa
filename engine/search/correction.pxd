# From the evaluator's score to the static eval: less its usual error in such positions, and faded by the clock.

from heterodox.engine.basics cimport GOLDEN_RATIO, MAX_EVALUATION, NO_MOVE, clamp, prefetch, u64
from heterodox.engine.kernel cimport NO_CLOCK, frame
from heterodox.engine.search.heuristics cimport MOVE_IDS, STRUCTURE_KEYS
from heterodox.engine.search.history cimport CORRECTIONS, CORRECTION_SLOTS, CORRECTION_UNIT, HISTORY_LIMIT, add_bonus
from heterodox.engine.search.stack cimport Node, StackEntry
from heterodox.engine.search.worker cimport SearchWorker, stack_entry

cdef enum:
    CORRECTION_RATE = 2  # a search moves an entry by its error, times its depth, times this
    LARGEST_CORRECTION_STEP = HISTORY_LIMIT // 4


cdef inline void find_corrections(SearchWorker worker, Node* node) noexcept nogil:
    """Call it well before they are read, since they are seldom in the cache."""
    cdef u64 keys[CORRECTIONS]
    cdef int index
    cdef const StackEntry* entry = stack_entry(worker)
    worker.heuristics.structure_keys(keys)
    keys[STRUCTURE_KEYS] = (entry - 1).move_id * MOVE_IDS + (entry - 2).move_id
    for index in range(CORRECTIONS):
        node.corrections[index] = &worker.histories.correction[frame(worker.kernel).side][index][slot_of(keys[index])]
        prefetch(node.corrections[index])


cdef inline int slot_of(u64 key) noexcept nogil:
    return (key * GOLDEN_RATIO >> 32) * CORRECTION_SLOTS >> 32


cdef inline int corrected(SearchWorker worker, const Node* node) noexcept nogil:
    cdef int index, error = 0, raw_eval = node.raw_eval, clock = frame(worker.kernel).clock
    if worker.in_known_ending:  # its small steps towards the mate would drown
        return raw_eval
    if clock and worker.kernel.clock_limit != NO_CLOCK:
        clock = min(clock, worker.kernel.clock_limit)
        raw_eval -= raw_eval * (100 - worker.parameters.clock_percent) // 100 * clock // worker.kernel.clock_limit
    for index in range(CORRECTIONS):
        error += node.corrections[index][0]
    return clamp(raw_eval + error * worker.parameters.correction_percent // (100 * CORRECTION_UNIT), MAX_EVALUATION)


cdef inline void update_correction(const Node* node) noexcept nogil:
    """Only a bound that contradicts the static eval says that it erred."""
    cdef int index, error = node.best_score - node.static_eval
    if (node.best_score >= node.beta and error <= 0) or (node.best_move == NO_MOVE and error >= 0):
        return
    for index in range(CORRECTIONS):
        add_bonus(node.corrections[index], clamp(error * node.depth * CORRECTION_RATE, LARGEST_CORRECTION_STEP))
