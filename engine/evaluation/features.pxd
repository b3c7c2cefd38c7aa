from heterodox.engine.basics cimport bit, u16, u64, u8
from heterodox.engine.kernel cimport Kernel

cdef enum:
    MAX_WORDS = 64
    WORD_BITS = 64

    # A view is how one side sees the board: any of these together, applied in this order.
    MIRROR_FILES = 1
    MIRROR_RANKS = 2
    TRANSPOSE = 4
    VIEWS = 8

# A position as the network sees it.
cdef struct Inputs:
    u8 views[2]
    u8 bucket
    u8 side
    float target  # in training: the mover's expected score
    u64 bits[MAX_WORDS]


cdef class Features:
    cdef Kernel kernel
    cdef readonly object layout
    cdef int words
    cdef u16* rows

    cdef set_layout(self, object layout, size_t size)
    cdef void describe(self, Inputs* inputs) noexcept nogil
    cdef int known_score(self) noexcept nogil


cdef inline const u16* rows_for(Features features, int side, int view) noexcept nogil:
    """The row of each bit, as one side sees it."""
    return features.rows + (side * VIEWS + view) * features.words * WORD_BITS


cdef inline size_t inputs_size(Features features) noexcept nogil:
    return sizeof(Inputs) - (MAX_WORDS - features.words) * sizeof(u64)


cdef inline u64 thermometer(int value, int length) noexcept nogil:
    """A number as that many bits, up to `length`. Near numbers share most bits, so they are learned together."""
    return bit(max(0, min(value, length))) - 1
