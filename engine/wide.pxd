# Bitboards for boards of more than 64 squares. Each function serves both widths.

from heterodox.engine.basics cimport bit, lsb, popcount, u64

cdef enum:
    NO_SQUARE = -1

cdef struct Bits128:
    u64 words[2]

cdef struct Bits256:
    u64 words[4]

ctypedef fused Wide:
    Bits128
    Bits256


cdef inline int words_of(Wide bits) noexcept nogil:
    return sizeof(bits) // sizeof(u64)


cdef inline void clear(Wide* bits) noexcept nogil:
    cdef int word
    for word in range(words_of(bits[0])):
        bits.words[word] = 0


cdef inline bint has(const Wide* bits, int square) noexcept nogil:
    return bits.words[square >> 6] >> (square & 63) & 1


cdef inline void add(Wide* bits, int square) noexcept nogil:
    bits.words[square >> 6] |= bit(square & 63)


cdef inline void remove(Wide* bits, int square) noexcept nogil:
    bits.words[square >> 6] &= ~bit(square & 63)


cdef inline Wide both(Wide first, Wide second) noexcept nogil:
    cdef int word
    for word in range(words_of(first)):
        first.words[word] &= second.words[word]
    return first


cdef inline Wide either(Wide first, Wide second) noexcept nogil:
    cdef int word
    for word in range(words_of(first)):
        first.words[word] |= second.words[word]
    return first


cdef inline Wide only_one(Wide first, Wide second) noexcept nogil:
    cdef int word
    for word in range(words_of(first)):
        first.words[word] ^= second.words[word]
    return first


cdef inline Wide without(Wide first, Wide second) noexcept nogil:
    cdef int word
    for word in range(words_of(first)):
        first.words[word] &= ~second.words[word]
    return first


cdef inline bint any_of(Wide bits) noexcept nogil:
    cdef int word
    cdef u64 merged = 0
    for word in range(words_of(bits)):
        merged |= bits.words[word]
    return merged != 0


cdef inline int size_of(Wide bits) noexcept nogil:
    cdef int word, size = 0
    for word in range(words_of(bits)):
        size += popcount(bits.words[word])
    return size


cdef inline int pop_square(Wide* bits) noexcept nogil:
    """Take out the first square, or return NO_SQUARE."""
    cdef int word, index
    for word in range(words_of(bits[0])):
        if bits.words[word]:
            index = lsb(bits.words[word])
            bits.words[word] &= bits.words[word] - 1
            return 64 * word + index
    return NO_SQUARE
