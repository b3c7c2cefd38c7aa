"""The table of what is proved. It may forget a position, but it tells positions apart by 128 bits."""

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from heterodox.engine.basics cimport u64

cdef enum:
    BUCKET_BYTES = 128


cdef class ProofTable:
    def __cinit__(self, size_t megabytes):
        """Fresh zeroed pages cost nothing until they are touched."""
        self.buckets = (megabytes << 20) // BUCKET_BYTES
        self.memory = calloc(self.buckets + 1, BUCKET_BYTES)
        if self.memory == NULL:
            raise MemoryError()
        self.records = <Record*>((<size_t>self.memory + BUCKET_BYTES - 1) // BUCKET_BYTES * BUCKET_BYTES)

    def __dealloc__(self):
        free(self.memory)

    def clear(self):
        if self.used:
            memset(self.records, 0, self.buckets * BUCKET_BYTES)
        self.used = False

    cdef void store(self, Identity identity, Facts facts) noexcept nogil:
        """Overwrite the position's own slot, or else the one that took the least effort."""
        cdef Record* records = records_of(self, identity)
        cdef Record* victim = records
        cdef int index
        for index in range(SLOTS_PER_BUCKET):
            if records[index].facts == 0 or belongs_to(records[index], identity):
                victim = records + index
                break
            if records[index].facts >> 48 < victim.facts >> 48:
                victim = records + index
        cdef u64 packed = facts.move | <u64>facts.win_in << 24 | <u64>facts.ruled_out << 32 | <u64>facts.effort << 48
        cdef u64 seal = packed ^ facts.note
        victim[0] = Record(identity.key ^ seal, identity.digest ^ seal, packed, facts.note)
        if not self.used:  # threads that only read it don't contend for it
            self.used = True
