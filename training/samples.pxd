from heterodox.engine.basics cimport u16, u8
from heterodox.engine.evaluation.features cimport Features, Inputs
from heterodox.engine.text cimport KernelText
from heterodox.training.games cimport MAX_STEPS, GameHeader, GameStep

cdef extern from *:
    const float ALL_BUT_WON "0.995f"  # as a target


cdef class Samples:
    cdef KernelText text
    cdef Features features
    cdef char* memory
    cdef size_t size  # of one sample
    cdef readonly int capacity
    cdef public int count
    cdef readonly int most_active  # of any sample so far
    cdef double decay
    cdef double result_share
    cdef bint with_noisy
    cdef float won_weight
    cdef float targets[MAX_STEPS]
    cdef public list outcomes  # if it is a list, it gets the score and the half points of each sample's mover

    cdef add_game(self, const GameHeader* header, const GameStep* steps)
    cdef bint is_sample(self, const GameStep* step) noexcept
    cdef int add_position(self) noexcept
    cdef void find_targets(self, const GameHeader* header, const GameStep* steps, const u8* sides) noexcept
    cdef void write_rows(self, const Inputs* inputs, u16* own, u16* other, int length, int padding) noexcept nogil


cdef inline Inputs* sample_at(Samples samples, int index) noexcept nogil:
    return <Inputs*>(samples.memory + index * samples.size)


cdef inline float importance_of(Samples samples, const Inputs* sample) noexcept nogil:
    return samples.won_weight if sample.target > ALL_BUT_WON else 1
