from heterodox.engine.basics cimport Move, i16, u32, u64

cdef enum:
    CLAIM_SLOTS = 4096
    BUCKET_SLOTS = 4

    # What a stored score says about the true one.
    NO_BOUND = 0
    UPPER_BOUND = 1
    LOWER_BOUND = 2
    EXACT = 3

# `check` is the key's upper 48 bits and the static eval, xor `data`. A slot that two threads tear so fails to match.
# `data` is, from the low end: move (24 bits), score (16), depth (8), bound (2), age (6), and a 1.
cdef struct Slot:
    u64 check
    u64 data

cdef struct Entry:
    Move move
    int score
    int static_eval
    int depth
    int bound


cdef class Table:
    cdef void* memory
    cdef Slot* slots
    cdef u64 buckets
    cdef int age
    cdef bint used
    cdef public bint shared  # by several threads
    cdef u64 claims[CLAIM_SLOTS]  # see `sharing.pxd`

    cdef void next_age(self) noexcept nogil
    cdef void store(self, u64 key, Entry entry) noexcept nogil


cdef inline Slot* bucket(Table table, u64 key) noexcept nogil:
    return table.slots + ((<u32>key) * table.buckets >> 32) * BUCKET_SLOTS


cdef inline bint probe(Table table, u64 key, Entry* entry) noexcept nogil:
    cdef Slot* slots = bucket(table, key)
    cdef u64 data, check
    cdef int index
    for index in range(BUCKET_SLOTS):
        data = slots[index].data
        check = slots[index].check ^ data
        if (check ^ key) >> 16 == 0 and data:
            entry.move = data & 0xFFFFFF
            entry.score = <i16>(data >> 24)
            entry.static_eval = <i16>check
            entry.depth = data >> 40 & 0xFF
            entry.bound = data >> 48 & 3
            return True
    return False
