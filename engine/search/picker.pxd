# Hands out the moves of a position, likeliest first, and generates the quiet ones only when they are needed.

from heterodox.engine.basics cimport ALL, NOISY, NO_MOVE, QUIET, Move, i16, i64
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.history cimport add_bonus, history_slot, quiet_history
from heterodox.engine.search.tree cimport Tree, stack_entry

cdef enum:
    # The bands of a move's score. A quiet move's is its history plus the game's guess.
    TT_MOVE = 0x40000000
    GOOD_NOISY = 0x20000000
    KILLER = 0x10000000
    BAD_NOISY = -0x20000000
    SORTED_MOVES = 64  # after this many, picking the best of a long list costs more than it saves
    PLACES = 0x10000  # more than any list has

cdef struct Picker:
    Move* moves
    int* scores
    int count
    int taken
    int score  # of the last move taken
    Move tt_move
    bint quiets_due


cdef inline bint is_quiet(int score) noexcept nogil:
    return BAD_NOISY // 2 < score < GOOD_NOISY


cdef inline void add_quiets(Picker* picker, Tree tree) noexcept nogil:
    cdef Move* moves = picker.moves + picker.count
    cdef int* scores = picker.scores + picker.count
    cdef int index, count = tree.heuristics.generate_candidates(QUIET, moves)
    cdef const i16* history = quiet_history(tree.histories, frame(tree.kernel))
    cdef const Move* killers = stack_entry(tree).killers
    tree.heuristics.score_moves(QUIET, moves, scores, count)
    for index in range(count):
        if moves[index] == picker.tt_move:
            scores[index] = TT_MOVE
        elif moves[index] == killers[0] or moves[index] == killers[1]:
            scores[index] = KILLER + (moves[index] == killers[0])
        else:
            scores[index] += history[history_slot(moves[index])]
    picker.count += count
    picker.quiets_due = False


cdef inline void start_picking(Picker* picker, Tree tree, Move tt_move, bint with_quiets) noexcept nogil:
    """The TT move counts only if it is generated, so one from a colliding key does no harm."""
    cdef size_t offset = <size_t>tree.kernel.ply * tree.kernel.max_moves
    cdef int index
    cdef bint tt_move_found = tt_move == NO_MOVE
    picker.moves = tree.moves + offset
    picker.scores = tree.move_scores + offset
    picker.count = tree.heuristics.generate_candidates(NOISY, picker.moves)
    picker.taken = 0
    picker.tt_move = tt_move
    picker.quiets_due = with_quiets
    tree.heuristics.score_moves(NOISY, picker.moves, picker.scores, picker.count)
    for index in range(picker.count):
        if picker.moves[index] == tt_move:
            picker.scores[index] = TT_MOVE
            tt_move_found = True
        else:
            picker.scores[index] += GOOD_NOISY if picker.scores[index] >= 0 else BAD_NOISY
    if with_quiets and not tt_move_found:
        add_quiets(picker, tree)


cdef inline void skip_quiets(Picker* picker) noexcept nogil:
    cdef int index, kept = picker.taken
    picker.quiets_due = False
    for index in range(picker.taken, picker.count):
        if not is_quiet(picker.scores[index]):
            picker.moves[kept], picker.scores[kept] = picker.moves[index], picker.scores[index]
            kept += 1
    picker.count = kept


cdef inline void restart_with_all_moves(Picker* picker, Tree tree) noexcept nogil:
    """Start again with every move, candidate or not, in no order."""
    cdef int index
    picker.count = tree.kernel.generate(ALL, picker.moves)
    picker.taken = 0
    picker.quiets_due = False
    for index in range(picker.count):
        picker.scores[index] = 0


cdef inline int best_left(Picker* picker) noexcept nogil:
    # Each score is packed with its place, so that the loop has no branch to guess wrongly.
    cdef int index
    cdef i64 best = -(<i64>1 << 62)
    if picker.taken >= min(picker.count, <int>SORTED_MOVES):
        return picker.taken
    for index in range(picker.taken, picker.count):
        best = max(best, <i64>picker.scores[index] * PLACES + PLACES - 1 - index)
    return PLACES - 1 - (best & (PLACES - 1))


cdef inline Move pick(Picker* picker, Tree tree) noexcept nogil:
    cdef int best = best_left(picker), taken = picker.taken
    if picker.quiets_due and (best == picker.count or picker.scores[best] < GOOD_NOISY):
        add_quiets(picker, tree)
        best = best_left(picker)
    if best == picker.count:
        return NO_MOVE
    picker.moves[taken], picker.moves[best] = picker.moves[best], picker.moves[taken]
    picker.scores[taken], picker.scores[best] = picker.scores[best], picker.scores[taken]
    picker.score = picker.scores[taken]
    picker.taken += 1
    return picker.moves[taken]


cdef inline void update_histories(Picker* picker, Tree tree, int depth) noexcept nogil:
    """After a cutoff: reward the last move taken, if it is quiet, at the cost of the quiet ones before it."""
    cdef int index, last = picker.taken - 1
    cdef int bonus = min(tree.parameters.history_bonus * depth * depth, tree.parameters.history_max_bonus)
    cdef i16* history = quiet_history(tree.histories, frame(tree.kernel))
    cdef Move* killers = stack_entry(tree).killers
    cdef Move move = picker.moves[last]
    if not is_quiet(picker.score):
        return
    if killers[0] != move:
        killers[1], killers[0] = killers[0], move
    add_bonus(history + history_slot(move), bonus)
    for index in range(last):
        if is_quiet(picker.scores[index]):
            add_bonus(history + history_slot(picker.moves[index]), -bonus)
