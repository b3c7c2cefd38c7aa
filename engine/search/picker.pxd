# Hands out the moves of a position, likeliest first, and scores the quiet ones only when they are needed.

from heterodox.engine.basics cimport ALL, NOISY, NO_MOVE, QUIET, Move, clamp, i16, i64
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.history cimport add_bonus, capture_history, history_slot, quiet_history
from heterodox.engine.search.stack cimport NO_GAIN, Choice, Node
from heterodox.engine.search.tree cimport Tree, stack_entry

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
    Choice* choices
    int count
    int taken
    Move tt_move
    bint quiets_due


cdef inline bint is_quiet(const Choice* choice) noexcept nogil:
    return choice.gain == NO_GAIN


cdef inline bint is_good_noisy(const Choice* choice) noexcept nogil:
    return choice.gain >= 0


cdef inline i16* continuation_history(Tree tree, int plies_back) noexcept nogil:
    return tree.histories.continuation[plies_back - 1][(stack_entry(tree) - plies_back).move_id]


cdef inline void add_noisy(Picker* picker, Tree tree) noexcept nogil:
    cdef int index, gain, count = tree.heuristics.generate_candidates(NOISY, tree.moves)
    cdef Choice* choice
    if count == 0:
        return
    tree.heuristics.score_moves(NOISY, tree.moves, tree.move_scores, count)
    tree.heuristics.identify(tree.moves, tree.move_ids, count)
    for index in range(count):
        choice = picker.choices + picker.count + index
        gain = tree.move_scores[index]
        choice.move, choice.id, choice.gain = tree.moves[index], tree.move_ids[index], gain
        if choice.move == picker.tt_move:
            choice.score = TT_MOVE
            picker.tt_move = NO_MOVE
            continue
        choice.score = (GOOD_NOISY if gain >= 0 else BAD_NOISY) + GAIN_WEIGHT * gain
        choice.score += (
            capture_history(tree.histories, choice.id, gain)[0] * tree.parameters.capture_history_weight // WEIGHT_UNIT
        )
    picker.count += count


cdef inline void add_quiets(Picker* picker, Tree tree) noexcept nogil:
    """All but the TT move, which is listed already."""
    cdef int index, follow, count = tree.heuristics.generate_candidates(QUIET, tree.moves)
    cdef const i16* history = quiet_history(tree.histories, frame(tree.kernel))
    cdef const i16* after_last = continuation_history(tree, 1)
    cdef const i16* after_own = continuation_history(tree, 2)
    cdef const Move* killers = stack_entry(tree).killers
    cdef Choice* choice = picker.choices + picker.count
    tree.heuristics.score_moves(QUIET, tree.moves, tree.move_scores, count)
    tree.heuristics.identify(tree.moves, tree.move_ids, count)
    for index in range(count):
        choice.move, choice.id, choice.gain = tree.moves[index], tree.move_ids[index], NO_GAIN
        follow = (after_last[choice.id] + after_own[choice.id]) * tree.parameters.continuation_weight // WEIGHT_UNIT
        choice.score = tree.move_scores[index] + history[history_slot(choice.move)] + follow
        if choice.move == killers[0] or choice.move == killers[1]:
            choice.score = KILLER + (choice.move == killers[0])
        choice += choice.move != picker.tt_move
    picker.count = <int>(choice - picker.choices)
    picker.quiets_due = False


cdef inline void add_quiet_tt_move(Picker* picker, Tree tree) noexcept nogil:
    """It counts only if it is generated, so one from a colliding key does no harm."""
    cdef int index
    for index in range(tree.heuristics.generate_candidates(QUIET, tree.moves)):
        if tree.moves[index] == picker.tt_move:
            tree.heuristics.identify(&picker.tt_move, tree.move_ids, 1)
            picker.choices[picker.count] = Choice(picker.tt_move, TT_MOVE, tree.move_ids[0], NO_GAIN)
            picker.count += 1
            return


cdef inline void start_picking(Picker* picker, Tree tree, Move tt_move, bint with_quiets) noexcept nogil:
    picker.choices = tree.choices + <size_t>tree.kernel.ply * tree.kernel.max_moves
    picker.count = picker.taken = 0
    picker.tt_move = tt_move
    picker.quiets_due = with_quiets
    add_noisy(picker, tree)
    if with_quiets and picker.tt_move != NO_MOVE:
        add_quiet_tt_move(picker, tree)


cdef inline void skip_quiets(Picker* picker) noexcept nogil:
    cdef int index, kept = picker.taken
    picker.quiets_due = False
    for index in range(picker.taken, picker.count):
        if not is_quiet(picker.choices + index):
            picker.choices[kept] = picker.choices[index]
            kept += 1
    picker.count = kept


cdef inline void keep_only_checks(Picker* picker, Tree tree) noexcept nogil:
    """Among the quiet moves."""
    cdef int index, kept = picker.taken
    if picker.quiets_due:
        add_quiets(picker, tree)
    for index in range(picker.taken, picker.count):
        if not is_quiet(picker.choices + index) or tree.heuristics.seems_check(picker.choices[index].move):
            picker.choices[kept] = picker.choices[index]
            kept += 1
    picker.count = kept


cdef inline void restart_with_all_moves(Picker* picker, Tree tree) noexcept nogil:
    """Start again with every move, candidate or not, in no order."""
    cdef int index
    picker.count = tree.kernel.generate(ALL, tree.moves)
    picker.taken = 0
    picker.quiets_due = False
    tree.heuristics.identify(tree.moves, tree.move_ids, picker.count)
    for index in range(picker.count):
        picker.choices[index] = Choice(tree.moves[index], 0, tree.move_ids[index], NO_GAIN)


cdef inline int best_left(Picker* picker) noexcept nogil:
    # Each score is packed with its place, so that the loop has no branch to guess wrongly.
    cdef int index
    cdef i64 best = -(<i64>1 << 62)
    if picker.taken >= min(picker.count, <int>SORTED_MOVES):
        return picker.taken
    for index in range(picker.taken, picker.count):
        best = max(best, <i64>picker.choices[index].score * PLACES + PLACES - 1 - index)
    return PLACES - 1 - (best & (PLACES - 1))


cdef inline const Choice* pick(Picker* picker, Tree tree) noexcept nogil:
    """The next move, or NULL."""
    cdef int best = best_left(picker), taken = picker.taken
    if picker.quiets_due and (best == picker.count or picker.choices[best].score < GOOD_NOISY - BAND):
        add_quiets(picker, tree)
        best = best_left(picker)
    if best == picker.count:
        return NULL
    picker.choices[taken], picker.choices[best] = picker.choices[best], picker.choices[taken]
    picker.taken += 1
    return picker.choices + taken


cdef inline void reward(Tree tree, const Choice* choice, int bonus) noexcept nogil:
    if not is_quiet(choice):
        add_bonus(capture_history(tree.histories, choice.id, choice.gain), bonus)
        return
    add_bonus(quiet_history(tree.histories, frame(tree.kernel)) + history_slot(choice.move), bonus)
    add_bonus(continuation_history(tree, 1) + choice.id, bonus)
    add_bonus(continuation_history(tree, 2) + choice.id, bonus)


cdef inline void update_histories(Picker* picker, Tree tree, int depth) noexcept nogil:
    """After a cutoff: reward the last move taken, at the cost of those before it."""
    cdef const Choice* best = picker.choices + picker.taken - 1
    cdef int index, bonus = min(tree.parameters.history_bonus * depth, tree.parameters.history_max_bonus)
    cdef Move* killers = stack_entry(tree).killers
    if is_quiet(best) and killers[0] != best.move:
        killers[1], killers[0] = killers[0], best.move
    reward(tree, best, bonus)
    for index in range(picker.taken - 1):
        if is_quiet(best) or not is_quiet(picker.choices + index):  # a capture's cutoff says nothing of quiet moves
            reward(tree, picker.choices + index, -bonus)


cdef inline void learn_from_eval(Tree tree, const Node* node) noexcept nogil:
    """Credit the quiet move that led here with the change in its mover's static eval."""
    cdef i16* entry = (stack_entry(tree) - 1).quiet_history
    if entry == NULL or (frame(tree.kernel) - 1).checked:
        return
    cdef int gain = -node.static_eval - tree.static_evals[node.height - 1]
    add_bonus(entry, clamp(gain * tree.parameters.eval_history_percent // 100, tree.parameters.eval_history_max_bonus))
