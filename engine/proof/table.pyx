"""The table of what is proved. It may forget a position, but it tells positions apart by 128 bits."""

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from heterodox.engine.basics cimport u64

cdef enum:
    BUCKET_BYTES = 128
    FIRST_BUCKETS = 512
    GROWTH = 4
    MOST_BUCKETS_MOVED = 1 << 17
    FILLED_PER_BUCKET = 2  # of its four slots, when the table grows
    # Until it is that full it forgets nothing, which lets a search see that it has met every position before.
    LONG_REACH = 64


cdef class ProofTable:
    def __cinit__(self, size_t megabytes, bint shared=False):
        """It grows to this size as it fills, since most questions are small. One that threads share can't move."""
        self.most_buckets = (megabytes << 20) // BUCKET_BYTES
        if not resize(self, self.most_buckets if shared else FIRST_BUCKETS):
            raise MemoryError()

    def __dealloc__(self):
        free(self.memory)

    def clear(self):
        self.buckets = min(self.buckets, <u64>FIRST_BUCKETS)
        self.filled, self.reach = 0, LONG_REACH
        memset(self.records, 0, self.buckets * BUCKET_BYTES + LONG_REACH * sizeof(Record))

    cdef void store(self, Identity identity, Facts facts) noexcept nogil:
        """Overwrite the position's own slot, or else the one that took the least effort."""
        cdef Record* records = records_of(self, identity)
        cdef Record* victim = records
        cdef int index
        for index in range(self.reach):
            if records[index].facts == 0 or belongs_to(records[index], identity):
                victim = records + index
                break
            if records[index].facts >> 48 < victim.facts >> 48:
                victim = records + index
        if self.reach == LONG_REACH:
            self.filled += victim.facts == 0
        cdef u64 packed = facts.move | <u64>facts.win_in << 24 | <u64>facts.ruled_out << 32 | <u64>facts.effort << 48
        cdef u64 seal = packed ^ facts.note
        victim[0] = Record(identity.key ^ seal, identity.digest ^ seal, packed, facts.note)
        if self.reach == LONG_REACH and self.filled > FILLED_PER_BUCKET * self.buckets:
            if self.buckets == self.most_buckets or not resize(self, next_size(self)):
                self.reach = SLOTS_PER_BUCKET


cdef inline u64 next_size(ProofTable table) noexcept nogil:
    """The last step is a long one, so that the old records are few beside the limit, and quick to move."""
    cdef u64 buckets = GROWTH * table.buckets
    return buckets if buckets <= min(table.most_buckets // GROWTH, <u64>MOST_BUCKETS_MOVED) else table.most_buckets


cdef bint resize(ProofTable table, u64 buckets) noexcept nogil:
    """Move the records to new memory. If there is none, change nothing."""
    cdef void* memory = calloc(buckets + 1 + LONG_REACH // SLOTS_PER_BUCKET, BUCKET_BYTES)
    cdef Record* old = table.records
    cdef Record* slots
    cdef u64 index, old_slots = table.buckets * SLOTS_PER_BUCKET + table.reach
    cdef int slot
    if memory == NULL:
        return False
    table.records = <Record*>((<size_t>memory + BUCKET_BYTES - 1) // BUCKET_BYTES * BUCKET_BYTES)
    table.buckets, table.filled, table.reach = buckets, 0, LONG_REACH
    for index in range(old_slots):
        if old[index].facts:
            slots = records_of(table, Identity(old[index].key ^ old[index].facts ^ old[index].note, 0))
            slot = 0
            while slot < LONG_REACH - 1 and slots[slot].facts:
                slot += 1
            slots[slot] = old[index]
            table.filled += 1
    free(table.memory)
    table.memory = memory
    return True
