# What a search learns as it goes: which moves cause cutoffs, and by how much the static eval errs.

from heterodox.engine.basics cimport Move, i16, magnitude
from heterodox.engine.kernel cimport Frame
from heterodox.engine.search.heuristics cimport MOVE_IDS, STRUCTURE_KEYS, THREATS

cdef enum:
    HISTORY_LIMIT = 16000
    HISTORY_SLOTS = 0x10000  # the quiet history knows a move by its low bits, and the others by its id
    CONTINUATIONS = 2  # how many plies back the continuation history looks
    GAIN_CLASSES = 8  # the capture history tells apart what a move takes, in steps of GAIN_STEP
    GAIN_STEP = 128
    CORRECTIONS = STRUCTURE_KEYS + 1  # the last is keyed by the two moves before
    CORRECTION_SLOTS = 0x4000
    CORRECTION_UNIT = 64  # to a centipawn

cdef struct Histories:
    i16 quiet[2][2][THREATS * HISTORY_SLOTS]  # by side, and by whether the part is the first of its turn
    i16 continuation[CONTINUATIONS][MOVE_IDS][MOVE_IDS]  # by an earlier move, and this one
    i16 capture[MOVE_IDS][GAIN_CLASSES]
    i16 regret[2][HISTORY_SLOTS]  # by side: how far a candidate has lately fallen short of the best one
    i16 correction[2][CORRECTIONS][CORRECTION_SLOTS]  # by side


cdef inline i16* quiet_history(Histories* histories, const Frame* now) noexcept nogil:
    return histories.quiet[now.side][now.part > 0]


cdef inline int history_slot(Move move, int threats) noexcept nogil:
    return threats * HISTORY_SLOTS + (move & (HISTORY_SLOTS - 1))


cdef inline i16* capture_history(Histories* histories, int move_id, int gain) noexcept nogil:
    return &histories.capture[move_id][min(max(gain, 0) // GAIN_STEP, GAIN_CLASSES - 1)]


cdef inline void add_bonus(i16* entry, int bonus) noexcept nogil:
    """With gravity: the nearer an entry is to the limit, the less it moves towards it."""
    entry[0] += bonus - entry[0] * magnitude(bonus) // HISTORY_LIMIT
