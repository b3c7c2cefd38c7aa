# What each part has added to the score of the positions that it was made in, at one step of a beam. The opponent
# stands still during a turn, so a part adds about as much to one position as it did to the others.

from heterodox.engine.basics cimport GOLDEN_RATIO, Move, u16, u32

cdef enum:
    GAIN_SLOTS = 4096
    LEAST_TRIES = 2  # of a part, before it may be pruned
    FADING = 4  # a gain falls by one part in so many towards a smaller one

cdef struct Gain:
    u32 stamp
    int most
    u16 tries
    u16 ends_turn

cdef struct Gains:
    u32 stamp
    Gain slots[GAIN_SLOTS]


cdef inline void forget_gains(Gains* gains) noexcept nogil:
    gains.stamp += 1


cdef inline Gain* slot_of(Gains* gains, Move move) noexcept nogil:
    return gains.slots + (move * GOLDEN_RATIO >> 32) % GAIN_SLOTS


cdef inline void note_gain(Gains* gains, Move move, int gained, bint ends_turn) noexcept nogil:
    cdef Gain* gain = slot_of(gains, move)
    if gain.stamp != gains.stamp or gain.ends_turn != ends_turn:
        gain[0] = Gain(gains.stamp, gained, 1, ends_turn)
        return
    gain.tries = min(gain.tries + 1, <int>LEAST_TRIES)
    gain.most = max(gained, gain.most - (gain.most - gained) // FADING)


cdef inline const Gain* known_gain(Gains* gains, Move move) noexcept nogil:
    """NULL if the part has not been tried often enough."""
    cdef const Gain* gain = slot_of(gains, move)
    return gain if gain.stamp == gains.stamp and gain.tries >= LEAST_TRIES else NULL


cdef inline bint may_gain(Gains* gains, Move move, int needed) noexcept nogil:
    """Whether it may gain more than that. It has no branch, for use on every part of a list."""
    cdef const Gain* gain = slot_of(gains, move)
    return (gain.stamp != gains.stamp) | (gain.tries < LEAST_TRIES) | (gain.most > needed)
