"""The transposition table."""

import os

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from heterodox.engine.basics cimport u64

cdef enum:
    BUCKET_BYTES = 64
    AGES = 64
    SAMPLE = 1000


def _physical_memory():
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, OSError, ValueError):
        return None  # as on Windows, where an allocation that can't be backed fails


cdef class Table:
    def __init__(self, megabytes):
        self.resize(megabytes)

    def __dealloc__(self):
        free(self.memory)

    def resize(self, megabytes):
        """Fresh zeroed pages cost nothing until they are touched, so this is quick at any size."""
        size = megabytes << 20
        physical = _physical_memory()
        # The system may promise more than it has, and then kill the process when the table fills.
        if size > (BUCKET_BYTES * <object>2 ** 32) or (physical and size > physical):
            raise MemoryError()
        cdef void* memory = calloc(size + BUCKET_BYTES, 1)
        if memory == NULL:
            raise MemoryError()
        free(self.memory)
        self.memory = memory
        self.slots = <Slot*>((<size_t>memory + BUCKET_BYTES - 1) // BUCKET_BYTES * BUCKET_BYTES)
        self.buckets = size // BUCKET_BYTES
        self.age = 0
        self.used = False

    def clear(self):
        cdef size_t size = self.buckets * BUCKET_BYTES
        if not self.used:
            return
        # An allocator may keep a small block and hand out another, so only a large table is replaced.
        if size > 64 << 20:
            try:
                self.resize(size >> 20)
                return
            except MemoryError:
                pass
        memset(self.slots, 0, size)
        self.age = 0
        self.used = False

    def begin_search(self):
        self.age = (self.age + 1) % AGES
        self.used = True

    def permille_full(self):
        cdef int index, full = 0
        for index in range(SAMPLE):
            full += self.slots[index].data != 0 and <int>(self.slots[index].data >> 50) == self.age
        return full

    cdef void store(self, u64 key, Entry entry) noexcept nogil:
        """Overwrite the position's own slot, or else the one that is shallowest and oldest."""
        cdef Slot* slots = bucket(self, key)
        cdef Slot* victim = slots
        cdef int index, worth, least = 1 << 30
        cdef u64 data
        for index in range(BUCKET_SLOTS):
            data = slots[index].data
            if data == 0 or (slots[index].check ^ data ^ key) >> 16 == 0:
                victim = slots + index
                if entry.move == 0:
                    entry.move = data & 0xFFFFFF
                break
            worth = <int>(data >> 40 & 0xFF) - 4 * ((self.age - <int>(data >> 50)) & (AGES - 1))
            if worth < least:
                least, victim = worth, slots + index
        data = entry.move | <u64>(entry.score & 0xFFFF) << 24 | <u64>entry.depth << 40
        data |= <u64>entry.bound << 48 | <u64>self.age << 50
        victim.data = data
        victim.check = (key >> 16 << 16 | <u64>(entry.static_eval & 0xFFFF)) ^ data
