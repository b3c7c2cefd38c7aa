# The history heuristic: which quiet moves have caused cutoffs.

from heterodox.engine.basics cimport Move, i16, magnitude
from heterodox.engine.kernel cimport Frame

cdef enum:
    HISTORY_LIMIT = 16000
    HISTORY_SLOTS = 0x10000  # a move is known by its low bits

cdef struct Histories:
    i16 quiet[2][2][HISTORY_SLOTS]  # by side, and by whether the part is the first of its turn


cdef inline i16* quiet_history(Histories* histories, const Frame* now) noexcept nogil:
    return histories.quiet[now.side][now.part > 0]


cdef inline int history_slot(Move move) noexcept nogil:
    return move & (HISTORY_SLOTS - 1)


cdef inline void add_bonus(i16* entry, int bonus) noexcept nogil:
    """With gravity: the nearer an entry is to the limit, the less it moves towards it."""
    entry[0] += bonus - entry[0] * magnitude(bonus) // HISTORY_LIMIT
