"""The network as an evaluator: one hidden layer for each side, squared and clipped, and one output.

Each ply keeps its accumulators with the features that they sum. The next position's features are compared with those,
and only the rows that differ are added or taken away. So no game has to say what a move changes.
"""

from libc.stdint cimport int32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from heterodox.engine.basics cimport (
    BLACK, MAX_EVALUATION, MAX_PLY, NO_SCORE, WHITE, clamp, i16, i64, magnitude, pop_lsb, popcount, u16, u64
)
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.evaluation.features cimport MAX_WORDS, VIEWS, WORD_BITS, Features, Inputs, inputs_size, rows_for
from heterodox.engine.kernel cimport frame

from heterodox.engine.evaluation import network as formats
from heterodox.engine.evaluation.chances import CENTIPAWNS_PER_LOGIT

cdef extern from "evaluation/vector.h" nogil:
    enum:
        HX_MOST_VERSIONS

    ctypedef struct hx_changes:
        const u16* added
        const u16* removed
        int added_count
        int removed_count

    ctypedef struct hx_version:
        const char* name
        void (*update)(const i16*, i16*, const i16*, const hx_changes*, int) noexcept nogil
        int32_t (*output)(const i16*, const i16*, int) noexcept nogil

    int hx_versions(hx_version* versions)

cdef enum:
    MAX_WIDTH = 256
    MAX_BITS = MAX_WORDS * WORD_BITS
    ALIGNMENT = 64
    UNUSED = 255  # in place of a view

    # The Python modules define these. They stand here too, since dividing by a constant is much quicker.
    HIDDEN_UNIT = 255
    OUTPUT_UNIT = 128
    DIRECT_UNIT = 1024

cdef i64 CENTIPAWNS = CENTIPAWNS_PER_LOGIT

# One side's sum of the rows of some features. Its size keeps the next one aligned.
cdef struct Accumulator:
    i16 units[MAX_WIDTH]
    int direct
    char padding[ALIGNMENT - 4]

cdef struct Slot:
    Accumulator sides[2]
    u64 key
    Inputs inputs
    char padding[ALIGNMENT - 16]

# The bits, or the rows, in which two sets of features differ.
cdef struct Difference:
    u16 added[MAX_BITS + 1]
    u16 removed[MAX_BITS + 1]
    int added_count
    int removed_count

cdef hx_version VERSIONS[HX_MOST_VERSIONS]
cdef int VERSION_COUNT = hx_versions(VERSIONS)

assert (HIDDEN_UNIT, OUTPUT_UNIT, DIRECT_UNIT) == (formats.HIDDEN_UNIT, formats.OUTPUT_UNIT, formats.DIRECT_UNIT)


def vector_versions():
    """The kinds of vector code that this processor can run, the fastest first."""
    return [VERSIONS[index].name.decode() for index in range(VERSION_COUNT)]


cdef inline char* aligned(void* memory) noexcept:
    return <char*>((<size_t>memory + ALIGNMENT - 1) // ALIGNMENT * ALIGNMENT)


cdef class NetworkEvaluator(Evaluator):
    cdef readonly Features features
    cdef hx_version version
    cdef int width
    cdef void* weight_memory
    cdef const i16* hidden
    cdef const i16* output
    cdef const i16* output_bias
    cdef const i16* direct
    cdef void* slot_memory
    cdef Slot* slots  # by ply
    cdef Slot* by_view  # the last position that each view was asked for, to start from when a view changes
    cdef Difference bits
    cdef Difference rows

    def __init__(self, Features features, network, version=None):
        """The network must fit the features. `version` is one of `vector_versions`."""
        self.kernel, self.features = features.kernel, features
        self.version = VERSIONS[vector_versions().index(version) if version else 0]
        self.slot_memory = calloc((MAX_PLY + 1 + 2 * VIEWS) * sizeof(Slot) + ALIGNMENT, 1)
        if self.slot_memory == NULL:
            raise MemoryError()
        self.slots = <Slot*>aligned(self.slot_memory)
        self.by_view = self.slots + MAX_PLY + 1
        self.load(network)

    def __dealloc__(self):
        free(self.weight_memory)
        free(self.slot_memory)

    def load(self, network):
        """Raises `NetworkError`, and keeps the old weights, if an output weight is too large for the vector code."""
        network = network.migrated(self.features.layout)
        cdef bytes weights = network.weights
        cdef int index, rows = network.rows, width = network.width, outputs = 2 * width * network.buckets
        cdef void* memory = calloc(len(weights) + ALIGNMENT, 1)
        if memory == NULL:
            raise MemoryError()
        cdef const i16* hidden = <i16*>memcpy(aligned(memory), <char*>weights, len(weights))
        cdef const i16* output = hidden + (rows + 1) * width
        if max([magnitude(output[index]) for index in range(outputs)]) > formats.LARGEST_OUTPUT_WEIGHT:
            free(memory)
            raise formats.DamagedNetworkError("it is damaged: an output weight is out of range")
        free(self.weight_memory)
        self.weight_memory, self.width, self.hidden, self.output = memory, width, hidden, output
        self.output_bias = output + outputs
        self.direct = self.output_bias + <int>network.buckets
        clear_slots(self, hidden + rows * width)

    cdef bint is_known(self) noexcept nogil:
        return self.features.known_score() != NO_SCORE

    cdef int evaluate(self) noexcept nogil:
        cdef int side, score = self.features.known_score()
        if score != NO_SCORE:
            return score
        cdef Inputs inputs
        cdef Slot* slot = self.slots + self.kernel.ply
        self.features.describe(&inputs)
        cdef const Slot* base = nearest_slot(self, &inputs)
        find_difference(self, base.inputs.bits, inputs.bits)
        for side in range(2):
            if base.inputs.views[side] == inputs.views[side]:
                apply_difference(self, side, inputs.views[side], base.sides + side, slot.sides + side)
        for side in range(2):
            if base.inputs.views[side] != inputs.views[side]:
                change_view(self, side, &inputs, slot.sides + side)
        memcpy(&slot.inputs, &inputs, inputs_size(self.features))
        slot.key = frame(self.kernel).key
        return output_score(self, slot, frame(self.kernel).side)


cdef void clear_slots(NetworkEvaluator self, const i16* bias) noexcept:
    """Each view starts from no features, and no ply has been evaluated."""
    cdef int index, word
    cdef Slot* slot
    for index in range(MAX_PLY + 1):
        self.slots[index].inputs.views[WHITE] = self.slots[index].inputs.views[BLACK] = UNUSED
    for index in range(2 * VIEWS):
        slot = self.by_view + index
        memcpy(slot.sides[0].units, bias, self.width * sizeof(i16))
        slot.sides[0].direct = 0
        for word in range(MAX_WORDS):
            slot.inputs.bits[word] = 0


cdef inline const Slot* nearest_slot(NetworkEvaluator self, const Inputs* inputs) noexcept nogil:
    """Any slot gives the right sums, and one with few other features gives them quickly."""
    cdef const Slot* sibling = self.slots + self.kernel.ply
    cdef int ply = self.kernel.ply - 1
    while ply >= 0 and self.slots[ply].key != self.kernel.frames[ply].key:
        ply -= 1
    if ply < 0:
        return sibling
    if ply == self.kernel.ply - 1 or distance(self, self.slots + ply, inputs) <= distance(self, sibling, inputs):
        return self.slots + ply
    return sibling


cdef inline int distance(NetworkEvaluator self, const Slot* slot, const Inputs* inputs) noexcept nogil:
    cdef int word, count = 0
    for word in range(self.features.words):
        count += popcount(slot.inputs.bits[word] ^ inputs.bits[word])
    return count


cdef inline void find_difference(NetworkEvaluator self, const u64* before, const u64* after) noexcept nogil:
    cdef int word, index, added = 0, removed = 0
    cdef u64 changed, words = 0
    cdef bint is_set
    for word in range(self.features.words):  # first without branches, since most words are the same
        words |= <u64>(before[word] != after[word]) << word
    while words:
        word = pop_lsb(&words)
        changed = before[word] ^ after[word]
        while changed:
            index = pop_lsb(&changed)
            is_set = after[word] >> index & 1
            self.bits.added[added] = self.bits.removed[removed] = word * WORD_BITS + index
            added += is_set
            removed += not is_set
    self.bits.added_count, self.bits.removed_count = added, removed


cdef inline void apply_difference(
    NetworkEvaluator self, int side, int view, const Accumulator* before, Accumulator* after
) noexcept nogil:
    cdef const u16* rows = rows_for(self.features, side, view)
    cdef hx_changes changes
    cdef int index, direct = before.direct
    for index in range(self.bits.added_count):
        self.rows.added[index] = rows[self.bits.added[index]]
        direct += self.direct[self.rows.added[index]]
    for index in range(self.bits.removed_count):
        self.rows.removed[index] = rows[self.bits.removed[index]]
        direct -= self.direct[self.rows.removed[index]]
    changes.added, changes.added_count = self.rows.added, self.bits.added_count
    changes.removed, changes.removed_count = self.rows.removed, self.bits.removed_count
    self.version.update(before.units, after.units, self.hidden, &changes, self.width)
    after.direct = direct


cdef void change_view(NetworkEvaluator self, int side, const Inputs* inputs, Accumulator* after) noexcept nogil:
    cdef Slot* last = self.by_view + side * VIEWS + inputs.views[side]
    find_difference(self, last.inputs.bits, inputs.bits)
    apply_difference(self, side, inputs.views[side], last.sides, last.sides)
    memcpy(&last.inputs, inputs, inputs_size(self.features))
    memcpy(after.units, last.sides[0].units, self.width * sizeof(i16))
    after.direct = last.sides[0].direct


cdef inline int output_score(NetworkEvaluator self, const Slot* slot, int side) noexcept nogil:
    cdef const Accumulator* own = slot.sides + side
    cdef const Accumulator* other = slot.sides + (side ^ 1)
    cdef const i16* weights = self.output + slot.inputs.bucket * 2 * self.width
    cdef i64 hidden = self.version.output(own.units, weights, self.width)
    hidden += self.version.output(other.units, weights + self.width, self.width)
    cdef i64 direct = own.direct - other.direct + self.output_bias[slot.inputs.bucket]
    cdef i64 score = (hidden * (DIRECT_UNIT // OUTPUT_UNIT) + direct * HIDDEN_UNIT * HIDDEN_UNIT) * CENTIPAWNS
    return clamp(<int>(score // (HIDDEN_UNIT * HIDDEN_UNIT * DIRECT_UNIT)), MAX_EVALUATION)
