"""The transposition table."""

import os

from libc.string cimport memset

from heterodox.engine.basics cimport bit, u16, u64, u8
from heterodox.engine.search.pages cimport Pages, free_pages, huge_pages, lazy_pages

cdef enum:
    BUCKET_BYTES = 64
    AGES = 64
    LARGEST_CLEARED = 64 << 20  # bytes; a larger table gets fresh pages instead
    SAMPLE = 1000
    KEPT_DEPTH = 4  # a bound doesn't replace an entry of this search that is this much deeper
    DEPTH_PER_AGE = 4


def _physical_memory():
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, OSError, ValueError):
        return None  # as on Windows, where an allocation that can't be backed fails


cdef inline int age_of(u64 data) noexcept nogil:
    return data >> AGE_SHIFT & (AGES - 1)


cdef inline bint is_worth_more(Table table, u64 data, const Entry* entry) noexcept nogil:
    return entry.bound != EXACT and age_of(data) == table.age and <u8>(data >> DEPTH_SHIFT) >= entry.depth + KEPT_DEPTH


cdef class Table:
    def __init__(self, megabytes):
        self.resize(megabytes)

    def __dealloc__(self):
        free_pages(self.pages)

    def resize(self, megabytes):
        """A large table gets zeroed pages that cost nothing until they are touched, so this is quick at any size."""
        size = megabytes << 20
        physical = _physical_memory()
        # The system may promise more than it has, and then kill the process when the table fills.
        if size > (BUCKET_BYTES * <object>2 ** 32) or (physical and size > physical):
            raise MemoryError()
        cdef Pages pages = huge_pages(size) if size <= LARGEST_CLEARED else lazy_pages(size)
        if pages.first == NULL:
            raise MemoryError()
        free_pages(self.pages)
        self.pages, self.slots = pages, <Slot*>pages.first
        self.buckets = size // BUCKET_BYTES
        self.age = 0
        self.used = False

    def clear(self):
        cdef size_t size = self.buckets * BUCKET_BYTES
        if not self.used:
            return
        if size > LARGEST_CLEARED:
            try:
                self.resize(size >> 20)
                return
            except MemoryError:
                pass
        memset(self.slots, 0, size)
        self.age = 0
        self.used = False

    def begin_search(self):
        self.next_age()

    cdef void next_age(self) noexcept nogil:
        self.age = (self.age + 1) % AGES
        self.used = True

    def permille_full(self):
        cdef int index, full = 0
        for index in range(SAMPLE):
            full += self.slots[index].data != 0 and age_of(self.slots[index].data) == self.age
        return full

    cdef bint is_recent(self, u64 key) noexcept nogil:
        """Whether this search has stored the position."""
        cdef const Slot* slots = bucket(self, key)
        cdef int index
        for index in range(BUCKET_SLOTS):
            if (slots[index].check ^ slots[index].data ^ key) >> EVAL_BITS == 0:
                return age_of(slots[index].data) == self.age
        return False

    cdef void store(self, u64 key, Entry entry) noexcept nogil:
        """Overwrite the position's own slot, or else the one that is shallowest and oldest."""
        cdef Slot* slots = bucket(self, key)
        cdef Slot* victim = slots
        cdef int index, worth, least = 1 << 30
        cdef u64 data
        for index in range(BUCKET_SLOTS):
            data = slots[index].data
            if data == 0 or (slots[index].check ^ data ^ key) >> EVAL_BITS == 0:
                if is_worth_more(self, data, &entry):
                    return
                victim = slots + index
                if entry.move == 0:
                    entry.move = data & MOVE_MASK
                break
            worth = <u8>(data >> DEPTH_SHIFT) - DEPTH_PER_AGE * ((self.age - age_of(data)) & (AGES - 1))
            if worth < least:
                least, victim = worth, slots + index
        data = entry.move | <u64><u16>entry.score << SCORE_SHIFT | <u64>entry.depth << DEPTH_SHIFT
        data |= <u64>entry.bound << BOUND_SHIFT | <u64>self.age << AGE_SHIFT | bit(IN_USE_SHIFT)
        victim.data = data
        victim.check = (key >> EVAL_BITS << EVAL_BITS | <u16>entry.static_eval) ^ data
