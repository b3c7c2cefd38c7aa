# Hands out the moves of a position, likeliest first, and generates the quiet ones only when they are needed.

from heterodox.engine.basics cimport ALL, MAX_PLY, NO_MOVE, NOISY, QUIET, Move, i16, i64, magnitude
from heterodox.engine.kernel cimport Kernel, frame

cdef enum:
    # The bands of a move's rank. A quiet move's is its history plus the kernel's guess.
    HINTED = 0x40000000
    WINNING = 0x20000000
    KILLER = 0x10000000
    LOSING = -0x20000000
    HISTORY_LIMIT = 16000
    SORTED_MOVES = 64  # after this many, picking the best of a long list costs more than it saves

# Which quiet moves have caused cutoffs.
cdef struct Memory:
    i16 history[4][65536]  # by side and part of the turn, then by the move's low bits
    Move killers[MAX_PLY + 1][2]

cdef struct Picker:
    Move* moves
    int* ranks
    int count
    int taken
    int rank  # of the last move taken
    Move hint
    bint quiets_due


cdef inline i16* history_row(Memory* memory, Kernel kernel) noexcept nogil:
    return memory.history[2 * frame(kernel).side + frame(kernel).mid]


cdef inline bint is_quiet(int rank) noexcept nogil:
    return LOSING // 2 < rank < WINNING


cdef inline void add_quiets(Picker* picker, Kernel kernel, Memory* memory) noexcept nogil:
    cdef Move* moves = picker.moves + picker.count
    cdef int* ranks = picker.ranks + picker.count
    cdef int index, count = kernel.generate(QUIET, moves)
    cdef i16* history = history_row(memory, kernel)
    cdef Move* killers = memory.killers[kernel.ply]
    kernel.rank(QUIET, moves, ranks, count)
    for index in range(count):
        if moves[index] == picker.hint:
            ranks[index] = HINTED
        elif moves[index] == killers[0] or moves[index] == killers[1]:
            ranks[index] = KILLER + (moves[index] == killers[0])
        else:
            ranks[index] += history[moves[index] & 0xFFFF]
    picker.count += count
    picker.quiets_due = False


cdef inline void start_picking(
    Picker* picker, Kernel kernel, Memory* memory, Move hint, bint with_quiets
) noexcept nogil:
    """A hint counts only if it is generated, so one from a colliding key does no harm."""
    cdef int index
    cdef bint hint_found = hint == NO_MOVE
    picker.count = kernel.generate(NOISY, picker.moves)
    picker.taken = 0
    picker.hint = hint
    picker.quiets_due = with_quiets
    kernel.rank(NOISY, picker.moves, picker.ranks, picker.count)
    for index in range(picker.count):
        if picker.moves[index] == hint:
            picker.ranks[index] = HINTED
            hint_found = True
        else:
            picker.ranks[index] += WINNING if picker.ranks[index] >= 0 else LOSING
    if with_quiets and not hint_found:
        add_quiets(picker, kernel, memory)


cdef inline void skip_quiets(Picker* picker) noexcept nogil:
    cdef int index, kept = picker.taken
    picker.quiets_due = False
    for index in range(picker.taken, picker.count):
        if not is_quiet(picker.ranks[index]):
            picker.moves[kept], picker.ranks[kept] = picker.moves[index], picker.ranks[index]
            kept += 1
    picker.count = kept


cdef inline void start_picking_all(Picker* picker, Kernel kernel) noexcept nogil:
    """Start again with every move, those that the game prunes included, in no order."""
    cdef int index
    picker.count = kernel.generate(ALL, picker.moves)
    picker.taken = 0
    picker.quiets_due = False
    for index in range(picker.count):
        picker.ranks[index] = 0


cdef inline int best_left(Picker* picker) noexcept nogil:
    # Each rank is packed with its place, so that the loop has no branch to guess wrongly.
    cdef int index
    cdef i64 best = -(<i64>1 << 62)
    if picker.taken >= min(picker.count, <int>SORTED_MOVES):
        return picker.taken
    for index in range(picker.taken, picker.count):
        best = max(best, <i64>picker.ranks[index] * 65536 + 65535 - index)
    return 65535 - (best & 65535)


cdef inline Move pick(Picker* picker, Kernel kernel, Memory* memory) noexcept nogil:
    cdef int best = best_left(picker), taken = picker.taken
    if picker.quiets_due and (best == picker.count or picker.ranks[best] < WINNING):
        add_quiets(picker, kernel, memory)
        best = best_left(picker)
    if best == picker.count:
        return NO_MOVE
    picker.moves[taken], picker.moves[best] = picker.moves[best], picker.moves[taken]
    picker.ranks[taken], picker.ranks[best] = picker.ranks[best], picker.ranks[taken]
    picker.rank = picker.ranks[taken]
    picker.taken += 1
    return picker.moves[taken]


cdef inline void nudge(i16* entry, int bonus) noexcept nogil:
    entry[0] += bonus - entry[0] * magnitude(bonus) // HISTORY_LIMIT


cdef inline void remember_cutoff(Picker* picker, Kernel kernel, Memory* memory, int depth) noexcept nogil:
    """Reward the last move taken, if it is quiet, at the cost of the quiet ones before it."""
    cdef int index, last = picker.taken - 1, bonus = min(32 * depth * depth, 2000)
    cdef i16* history = history_row(memory, kernel)
    cdef Move* killers = memory.killers[kernel.ply]
    cdef Move move = picker.moves[last]
    if not is_quiet(picker.rank):
        return
    if killers[0] != move:
        killers[1], killers[0] = killers[0], move
    nudge(history + (move & 0xFFFF), bonus)
    for index in range(last):
        if is_quiet(picker.ranks[index]):
            nudge(history + (picker.moves[index] & 0xFFFF), -bonus)
