# The types, limits and bit operations that every compiled module shares.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef int16_t i16
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef int64_t i64
ctypedef uint64_t u64

# One part of a turn, in 24 bits whose meaning belongs to the game. It is never 0, and its low 16 bits are
# what the search remembers about it from one position to another.
ctypedef u32 Move

cdef enum:
    WHITE = 0
    BLACK = 1

    NO_MOVE = 0
    END_TURN = 0x800000  # the part that ends a turn and does nothing else

    MAX_PLY = 200  # parts on one line of the search

    # A proved win is MATE less the turns that it takes, both sides' counted. A win that rests on moves left
    # unsearched counts down from LIKELY_WIN in the same way. Evaluations stay within MAX_EVALUATION.
    UNBOUNDED = 32500
    MATE = 32000
    PROVED = 31000
    LIKELY_WIN = 20000
    DECIDED = 19000
    MAX_EVALUATION = 15000
    NO_SCORE = UNBOUNDED + 1

    # Which parts to generate. The noisy ones, such as captures, and the quiet ones together are all of them.
    NOISY = 1
    QUIET = 2
    ALL = 3

cdef extern from *:
    const u64 GOLDEN_RATIO "0x9E3779B97F4A7C15ULL"  # in 64 bits; multiplying by it spreads numbers evenly

cdef extern from "native.h" nogil:
    int lsb "hx_lsb"(u64 bits)
    int msb "hx_msb"(u64 bits)
    int popcount "hx_popcount"(u64 bits)
    void prefetch "hx_prefetch"(const void* address)
    double seconds "hx_seconds"()


cdef inline u64 bit(int index) noexcept nogil:
    return (<u64>1) << index


cdef inline int pop_lsb(u64* bits) noexcept nogil:
    cdef int index = lsb(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline u64 mix(u64 value) noexcept nogil:
    """A hash of a number, by the SplitMix64 function."""
    value += GOLDEN_RATIO
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31


cdef inline int magnitude(int value) noexcept nogil:
    return -value if value < 0 else value


cdef inline int clamp(int value, int limit) noexcept nogil:
    return limit if value > limit else -limit if value < -limit else value
