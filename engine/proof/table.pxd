from libc.string cimport memcpy

from heterodox.engine.basics cimport NO_MOVE, Move, mix, msb, u32, u64

cdef enum:
    SLOTS_PER_BUCKET = 4
    FOREVER = 0xFFFF  # as `ruled_out`: no number of turns or moves is enough

# 128 bits that stand for a position: two hashes of it that have nothing in common.
cdef struct Identity:
    u64 key
    u64 digest

# What is proved about a position. The series mate finder counts in moves where others count in turns.
cdef struct Facts:
    Move move  # the part that wins, if one is known
    int win_in  # 0 if no win is known
    int ruled_out  # there is no win within this many
    int effort  # the logarithm of the nodes that it took, by which the table decides what to keep
    u64 note  # whatever else its search wants to remember

# Both hashes are stored xor the other two words, so that a slot that two threads tear matches no position.
cdef struct Record:
    u64 key
    u64 digest
    u64 facts
    u64 note


cdef class ProofTable:
    cdef void* memory
    cdef Record* records
    cdef u64 buckets
    cdef u64 most_buckets
    cdef u64 filled
    cdef int reach  # how many slots from its bucket on a position may lie

    cdef void store(self, Identity identity, Facts facts) noexcept nogil


cdef inline u64 digest_words(const void* words, int count) noexcept nogil:
    cdef u64 word, digest = 0
    cdef int index
    for index in range(count):
        memcpy(&word, <const char*>words + index * sizeof(u64), sizeof(u64))  # a cast would break C's aliasing rule
        digest += mix(word + (index + 1) * 0xD1B54A32D192ED03ULL)
    return digest


cdef inline Identity salted(Identity identity, u64 salt) noexcept nogil:
    """The identity of a position together with something else that the answer depends on."""
    return Identity(identity.key ^ mix(~salt << 16), identity.digest + mix(salt << 40))


cdef inline int effort_of(u64 nodes) noexcept nogil:
    return msb(nodes | 1) + 1


cdef inline Record* records_of(ProofTable table, Identity identity) noexcept nogil:
    return table.records + ((<u32>identity.key) * table.buckets >> 32) * SLOTS_PER_BUCKET


cdef inline bint belongs_to(Record record, Identity identity) noexcept nogil:
    cdef u64 seal = record.facts ^ record.note
    return record.key ^ seal == identity.key and record.digest ^ seal == identity.digest and record.facts != 0


cdef inline Facts recall(ProofTable table, Identity identity) noexcept nogil:
    """All zero if the table has nothing."""
    cdef Record* records = records_of(table, identity)
    cdef Record record
    cdef int index
    for index in range(table.reach):
        record = records[index]
        if belongs_to(record, identity):
            return Facts(
                record.facts & 0xFFFFFF, record.facts >> 24 & 0xFF, record.facts >> 32 & 0xFFFF, record.facts >> 48,
                record.note,
            )
        if record.facts == 0:
            break
    return Facts(NO_MOVE, 0, 0, 0, 0)
