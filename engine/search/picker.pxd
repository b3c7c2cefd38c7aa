# Hands out the moves of a position, likeliest first, and scores the quiet ones only when they are needed.

from heterodox.engine.basics cimport ALL, NOISY, NO_MOVE, NO_SCORE, QUIET, Move, i16, i64
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.history cimport capture_history, history_slot, quiet_history
from heterodox.engine.search.stack cimport NO_GAIN, ScoredMove
from heterodox.engine.search.worker cimport SearchWorker, stack_entry

cdef enum:
    # The bands of a move's score. A quiet move's is its history plus the game's guess.
    TT_MOVE = 0x40000000
    GOOD_NOISY = 0x20000000
    KILLER = 0x10000000
    BAD_NOISY = -0x20000000
    BAND = 0x8000000  # no score is further than this from its band

    GAIN_WEIGHT = 32  # in a noisy move's score, against the capture history
    WEIGHT_UNIT = 16
    SORTED_MOVES = 64  # after this many, picking the best of a long list costs more than it saves
    PLACES = 0x10000  # more than any list has

cdef struct Picker:
    ScoredMove* moves
    int count
    int taken
    Move tt_move
    bint quiets_due


cdef inline bint is_quiet(const ScoredMove* scored) noexcept nogil:
    return scored.gain == NO_GAIN


cdef inline bint is_good_noisy(const ScoredMove* scored) noexcept nogil:
    return scored.gain >= 0


cdef inline i16* continuation_history(SearchWorker worker, int plies_back) noexcept nogil:
    return worker.histories.continuation[plies_back - 1][(stack_entry(worker) - plies_back).move_id]


cdef inline void add_noisy(Picker* picker, SearchWorker worker) noexcept nogil:
    cdef int index, gain, count = worker.heuristics.generate_candidates(NOISY, worker.moves)
    cdef ScoredMove* scored
    if count == 0:
        return
    worker.heuristics.score_moves(NOISY, worker.moves, worker.move_scores, count)
    worker.heuristics.identify(worker.moves, worker.move_ids, count)
    for index in range(count):
        scored = picker.moves + picker.count + index
        gain = worker.move_scores[index]
        scored.move, scored.id, scored.gain = worker.moves[index], worker.move_ids[index], gain
        if scored.move == picker.tt_move:
            scored.score = TT_MOVE
            picker.tt_move = NO_MOVE
            continue
        scored.score = (GOOD_NOISY if gain >= 0 else BAD_NOISY) + GAIN_WEIGHT * gain
        scored.score += (
            capture_history(worker.histories, scored.id, gain)[0]
            * worker.parameters.capture_history_weight // WEIGHT_UNIT
        )
    picker.count += count


cdef inline void describe_quiets(SearchWorker worker, const Move* moves, int count) noexcept nogil:
    worker.heuristics.identify(moves, worker.move_ids, count)
    if worker.parameters.history_by_threats:
        worker.heuristics.find_threats(moves, worker.move_threats, count)


cdef inline void add_quiets(Picker* picker, SearchWorker worker) noexcept nogil:
    """All but the TT move, which is listed already."""
    cdef int index, follow, count = worker.heuristics.generate_candidates(QUIET, worker.moves)
    cdef const i16* history = quiet_history(worker.histories, frame(worker.kernel))
    cdef const i16* after_last = continuation_history(worker, 1)
    cdef const i16* after_own = continuation_history(worker, 2)
    cdef const Move* killers = stack_entry(worker).killers
    cdef ScoredMove* scored = picker.moves + picker.count
    worker.heuristics.score_moves(QUIET, worker.moves, worker.move_scores, count)
    describe_quiets(worker, worker.moves, count)
    for index in range(count):
        scored.move, scored.id, scored.gain = worker.moves[index], worker.move_ids[index], NO_GAIN
        scored.threats = worker.move_threats[index]
        follow = (after_last[scored.id] + after_own[scored.id]) * worker.parameters.continuation_weight // WEIGHT_UNIT
        scored.score = worker.move_scores[index] + history[history_slot(scored.move, scored.threats)] + follow
        if scored.move == killers[0] or scored.move == killers[1]:
            scored.score = KILLER + (scored.move == killers[0])
        scored += scored.move != picker.tt_move
    picker.count = <int>(scored - picker.moves)
    picker.quiets_due = False


cdef inline void add_quiet_tt_move(Picker* picker, SearchWorker worker) noexcept nogil:
    """It counts only if it is generated, so one from a colliding key does no harm."""
    cdef int index
    for index in range(worker.heuristics.generate_candidates(QUIET, worker.moves)):
        if worker.moves[index] == picker.tt_move:
            describe_quiets(worker, &picker.tt_move, 1)
            picker.moves[picker.count] = ScoredMove(
                picker.tt_move, TT_MOVE, worker.move_ids[0], NO_GAIN, worker.move_threats[0], NO_SCORE
            )
            picker.count += 1
            return


cdef inline void list_unordered(Picker* picker, SearchWorker worker, int count) noexcept nogil:
    """The moves that have just been generated, as quiet ones, and no others."""
    cdef int index
    picker.count, picker.taken = count, 0
    picker.quiets_due = False
    worker.heuristics.identify(worker.moves, worker.move_ids, count)
    for index in range(count):
        picker.moves[index] = ScoredMove(worker.moves[index], 0, worker.move_ids[index], NO_GAIN, 0, NO_SCORE)


cdef inline void start_empty(Picker* picker, SearchWorker worker, Move tt_move) noexcept nogil:
    picker.moves = worker.move_lists + <size_t>worker.kernel.ply * worker.kernel.max_moves
    picker.count = picker.taken = 0
    picker.tt_move = tt_move


cdef inline void start_picking(Picker* picker, SearchWorker worker, Move tt_move, bint with_quiets) noexcept nogil:
    start_empty(picker, worker, tt_move)
    picker.quiets_due = with_quiets
    add_noisy(picker, worker)
    if with_quiets and picker.tt_move != NO_MOVE:
        add_quiet_tt_move(picker, worker)


cdef inline void start_picking_checks(Picker* picker, SearchWorker worker) noexcept nogil:
    """The quiet checks alone, in no order."""
    start_empty(picker, worker, NO_MOVE)
    list_unordered(picker, worker, worker.heuristics.generate_checks(worker.moves))


cdef inline void skip_quiets(Picker* picker) noexcept nogil:
    cdef int index, kept = picker.taken
    picker.quiets_due = False
    for index in range(picker.taken, picker.count):
        if not is_quiet(picker.moves + index):
            picker.moves[kept] = picker.moves[index]
            kept += 1
    picker.count = kept


cdef inline void keep_only_checks(Picker* picker, SearchWorker worker) noexcept nogil:
    """Among the quiet moves."""
    cdef int index, kept = picker.taken
    if picker.quiets_due:
        add_quiets(picker, worker)
    for index in range(picker.taken, picker.count):
        if not is_quiet(picker.moves + index) or worker.heuristics.seems_check(picker.moves[index].move):
            picker.moves[kept] = picker.moves[index]
            kept += 1
    picker.count = kept


cdef inline void restart_with_all_moves(Picker* picker, SearchWorker worker) noexcept nogil:
    """Start again with every move, candidate or not, in no order."""
    list_unordered(picker, worker, worker.kernel.generate(ALL, worker.moves))


cdef inline int best_left(Picker* picker) noexcept nogil:
    # Each score is packed with its place, so that the loop has no branch to guess wrongly.
    cdef int index
    cdef i64 best = -(<i64>1 << 62)
    if picker.taken >= min(picker.count, <int>SORTED_MOVES):
        return picker.taken
    for index in range(picker.taken, picker.count):
        best = max(best, <i64>picker.moves[index].score * PLACES + PLACES - 1 - index)
    return PLACES - 1 - (best & (PLACES - 1))


cdef inline ScoredMove* pick(Picker* picker, SearchWorker worker) noexcept nogil:
    """The next move, or NULL."""
    cdef int best = best_left(picker), taken = picker.taken
    if picker.quiets_due and (best == picker.count or picker.moves[best].score < GOOD_NOISY - BAND):
        add_quiets(picker, worker)
        best = best_left(picker)
    if best == picker.count:
        return NULL
    picker.moves[taken], picker.moves[best] = picker.moves[best], picker.moves[taken]
    picker.taken += 1
    return picker.moves + taken
