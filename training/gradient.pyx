"""The loss of a batch and its gradient, for fitting on a processor, where a framework is many times as slow.

Positions that follow each other share most features. So, as in the engine, each view keeps its sums, and only the rows
that differ are added or taken away. The way back is as short: a view adds up the gradients of its sums, and a row's
gradient is what that total gained while the row was in.
"""

from libc.math cimport expf
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from heterodox.engine.basics cimport pop_lsb, prefetch, u16, u64
from heterodox.engine.evaluation.features cimport MAX_WORDS, VIEWS, WORD_BITS, Features, Inputs, rows_for
from heterodox.training.samples cimport Samples, importance_of, sample_at

from heterodox.engine.evaluation.network import WIDTHS

cdef extern from "gradient.h" nogil:
    void hx_gather(float* sums, const float* table, const u16* rows, const float* signs, int count, int width)
    void hx_scatter(const float* values, float* table, const u16* rows, const float* signs, int count, int width)
    void hx_activate(const float* sums, float* squares, float* slopes, int width)
    void hx_dot(float* total, const float* left, const float* right, int width)
    void hx_add_scaled(float* sums, const float* values, float factor, int width)
    void hx_add_products(float* sums, const float* left, const float* right, float factor, int width)

cdef enum:
    MAX_WIDTH = 256
    MAX_BITS = MAX_WORDS * WORD_BITS
    PREFETCHED = 8  # samples ahead

cdef u64 NO_BITS[MAX_WORDS]

# A network's weights, or their gradients, as `layers.Layers` has them.
cdef struct Layers:
    float* hidden
    float* hidden_bias
    float* output
    float* output_bias
    float* direct

cdef struct View:
    float sums[MAX_WIDTH]
    float gradients[MAX_WIDTH]
    float direct
    float direct_gradient
    u64 bits[MAX_WORDS]

cdef struct Job:
    Layers weights
    Layers gradients
    int width
    View views[2][VIEWS]


cdef Layers pointers_to(layers, Features features, int width) except *:
    cdef int index, rows = features.layout.rows, buckets = features.layout.buckets
    cdef const float[::1] numbers
    cdef float* parts[5]
    for index, size in enumerate((rows * width, width, buckets * 2 * width, buckets, rows)):
        numbers = layers[index].reshape(size, copy=False)
        parts[index] = <float*>&numbers[0]
    return Layers(parts[0], parts[1], parts[2], parts[3], parts[4])


def add_gradients(Samples samples, const int[::1] places, weights, gradients):
    """Of the total loss at these places. Returns that total, and the places' importance."""
    cdef int index, side, view, count = places.shape[0], width = len(weights.hidden_bias)
    cdef double loss = 0, importance = 0
    cdef const Inputs* inputs
    if width not in WIDTHS:
        raise ValueError("no network has this width")
    cdef Layers values = pointers_to(weights, samples.features, width)
    cdef Layers sums = pointers_to(gradients, samples.features, width)
    cdef Job* job = <Job*>calloc(1, sizeof(Job))
    if job == NULL:
        raise MemoryError()
    job.weights, job.gradients, job.width = values, sums, width
    with nogil:
        for side in range(2):
            for view in range(VIEWS):
                memcpy(job.views[side][view].sums, job.weights.hidden_bias, job.width * sizeof(float))
        for index in range(count):
            prefetch(sample_at(samples, places[min(index + PREFETCHED, count - 1)]))
            inputs = sample_at(samples, places[index])
            for side in range(2):
                change_bits(job, samples.features, side, inputs.views[side], inputs.bits)
            loss += learn(job, inputs, importance_of(samples, inputs))
            importance += importance_of(samples, inputs)
        for side in range(2):
            for view in range(VIEWS):
                change_bits(job, samples.features, side, view, NO_BITS)
                hx_add_scaled(job.gradients.hidden_bias, job.views[side][view].gradients, 1, job.width)
    free(job)
    return loss, importance


cdef inline void change_bits(Job* job, Features features, int side, int number, const u64* bits) noexcept nogil:
    cdef View* view = &job.views[side][number]
    cdef const u16* all_rows = rows_for(features, side, number)
    cdef u16 rows[MAX_BITS]
    cdef float signs[MAX_BITS]
    cdef int word, index, count = 0
    cdef u64 changed, words = 0
    for word in range(features.words):
        words |= <u64>(view.bits[word] != bits[word]) << word
    while words:
        word = pop_lsb(&words)
        changed, view.bits[word] = view.bits[word] ^ bits[word], bits[word]
        while changed:
            index = pop_lsb(&changed)
            rows[count], signs[count] = all_rows[word * WORD_BITS + index], 2 * <int>(bits[word] >> index & 1) - 1
            count += 1
    hx_gather(view.sums, job.weights.hidden, rows, signs, count, job.width)
    hx_scatter(view.gradients, job.gradients.hidden, rows, signs, count, job.width)
    for index in range(count):
        view.direct += signs[index] * job.weights.direct[rows[index]]
        job.gradients.direct[rows[index]] -= signs[index] * view.direct_gradient


cdef inline float learn(Job* job, const Inputs* inputs, float importance) noexcept nogil:
    """Returns the position's loss."""
    cdef View* own = &job.views[inputs.side][inputs.views[inputs.side]]
    cdef View* other = &job.views[inputs.side ^ 1][inputs.views[inputs.side ^ 1]]
    cdef int width = job.width, first = inputs.bucket * 2 * width
    cdef const float* output = job.weights.output + first
    cdef float squares[2 * MAX_WIDTH]
    cdef float slopes[2 * MAX_WIDTH]
    hx_activate(own.sums, squares, slopes, width)
    hx_activate(other.sums, squares + width, slopes + width, width)
    cdef float logit = own.direct - other.direct + job.weights.output_bias[inputs.bucket]
    hx_dot(&logit, squares, output, 2 * width)

    cdef float expected = 1 / (1 + expf(-logit)), error = expected - inputs.target
    cdef float gradient = 2 * importance * error * expected * (1 - expected)  # of the logit
    job.gradients.output_bias[inputs.bucket] += gradient
    hx_add_scaled(job.gradients.output + first, squares, gradient, 2 * width)
    hx_add_products(own.gradients, slopes, output, gradient, width)
    hx_add_products(other.gradients, slopes + width, output + width, gradient, width)
    own.direct_gradient += gradient
    other.direct_gradient -= gradient
    return importance * error * error
