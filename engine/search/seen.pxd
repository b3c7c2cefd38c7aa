# The positions that a beam has met. It may forget one, which only costs a duplicate.

from libc.string cimport memset

from heterodox.engine.basics cimport u64

cdef struct Seen:
    u64* keys
    u64 mask


cdef inline void forget_seen(Seen* seen, int wanted, int fewest, int most) noexcept nogil:
    """Clearing takes time, so a narrow beam uses only a little more than the slots that it wants."""
    cdef int slots = fewest
    while slots < most and slots <= wanted:
        slots *= 2
    seen.mask = slots - 1
    memset(seen.keys, 0, slots * sizeof(u64))


cdef inline bint is_new(Seen* seen, u64 key) noexcept nogil:
    cdef u64* slot = seen.keys + (key & seen.mask)
    if slot[0] == key:
        return False
    slot[0] = key
    return True
