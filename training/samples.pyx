"""Turns stored games into positions with targets, and hands them out in batches. It holds a fixed number at most."""

from libc.math cimport exp
from libc.stdlib cimport free, malloc

from heterodox.engine.basics cimport NO_SCORE, pop_lsb, popcount, prefetch, u16, u64, u8
from heterodox.engine.evaluation.features cimport WORD_BITS, Features, Inputs, inputs_size, rows_for
from heterodox.engine.kernel cimport Kernel, frame, make_in_place
from heterodox.engine.text cimport KernelText
from heterodox.training.games cimport CALM, MAX_STEPS, PART_BITS, RANDOM, GameHeader, GameStep

from heterodox.engine.evaluation.chances import CENTIPAWNS_PER_LOGIT

cdef double CENTIPAWNS = CENTIPAWNS_PER_LOGIT


cdef class Samples:
    def __init__(self, KernelText text, Features features, int capacity, targets):
        self.text, self.features, self.capacity = text, features, capacity
        self.decay, self.result_share, self.with_noisy = targets.decay, targets.result_share, targets.with_noisy
        self.won_weight = targets.won_weight
        self.size = inputs_size(features)
        self.memory = <char*>malloc(self.size * capacity + sizeof(Inputs))
        if self.memory == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.memory)

    def add(self, shard, bint held_out, size_t offset=0):
        """Add the games that are held out, or the others. If it fills up, returns the offset to go on from."""
        cdef bytes data = shard.data
        cdef const GameHeader* header
        while offset < <size_t>len(data):
            header = <const GameHeader*>(<const char*>data + offset)
            if header.held_out == held_out:
                if self.count + header.steps > self.capacity:
                    return offset
                self.text.load(shard.starts[header.start])
                self.add_game(header, <const GameStep*>(header + 1))
            offset += sizeof(GameHeader) + header.steps * sizeof(GameStep)
        return None

    cdef add_game(self, const GameHeader* header, const GameStep* steps):
        cdef Kernel kernel = self.text.kernel
        cdef u8 sides[MAX_STEPS]
        cdef int places[MAX_STEPS]
        cdef int index
        for index in range(header.steps):
            sides[index], places[index] = frame(kernel).side, -1
            if self.is_sample(steps + index) and self.features.known_score() == NO_SCORE:
                places[index] = self.add_position()
                if self.outcomes is not None:
                    half_points = 2 - header.white_half_points if sides[index] else header.white_half_points
                    self.outcomes.append((steps[index].score, half_points))
            make_in_place(kernel, steps[index].part & PART_BITS)
            kernel.commit()
        self.find_targets(header, steps, sides)
        for index in range(header.steps):
            if places[index] >= 0:
                sample_at(self, places[index]).target = 1 - self.targets[index] if sides[index] else self.targets[index]

    cdef bint is_sample(self, const GameStep* step) noexcept:
        if step.part & CALM:
            return True
        return self.with_noisy and step.score != NO_SCORE and not frame(self.text.kernel).checked

    cdef int add_position(self) noexcept:
        cdef Inputs* inputs = sample_at(self, self.count)
        cdef int word, active = 0
        self.features.describe(inputs)
        inputs.side = frame(self.text.kernel).side
        for word in range(self.features.words):
            active += popcount(inputs.bits[word])
        self.most_active = max(self.most_active, active)
        self.count += 1
        return self.count - 1

    cdef void find_targets(self, const GameHeader* header, const GameStep* steps, const u8* sides) noexcept:
        """White's expected score at each step that has a score. Before a random turn, the game ends at its score."""
        cdef double expected, result = header.white_half_points / 2.0, later = result
        cdef bint cut = False
        cdef int index
        for index in range(header.steps - 1, -1, -1):
            cut |= steps[index].part & RANDOM != 0
            if steps[index].score == NO_SCORE:
                continue
            expected = 1 / (1 + exp((steps[index].score if sides[index] else -steps[index].score) / CENTIPAWNS))
            if cut:
                result = later = expected
                cut = False
            later = (1 - self.decay) * expected + self.decay * later
            self.targets[index] = (1 - self.result_share) * later + self.result_share * result

    def fill_batch(self, const int[::1] places, u16[:, :, ::1] rows, int[::1] buckets, float[::1] targets,
                   float[::1] importances):
        """`rows` gets the mover's and the opponent's, each padded with the number that comes after the last row."""
        cdef int index, padding = self.features.layout.rows
        cdef const Inputs* inputs
        cdef int room = min(rows.shape[0], buckets.shape[0], targets.shape[0], importances.shape[0])
        if rows.shape[2] < self.most_active or room < places.shape[0]:
            raise ValueError("the batch is too small")
        with nogil:
            for index in range(places.shape[0]):
                prefetch(sample_at(self, places[min(index + 4, places.shape[0] - 1)]))
                inputs = sample_at(self, places[index])
                buckets[index], targets[index] = inputs.bucket, inputs.target
                importances[index] = importance_of(self, inputs)
                self.write_rows(inputs, &rows[index, 0, 0], &rows[index, 1, 0], rows.shape[2], padding)

    cdef void write_rows(self, const Inputs* inputs, u16* own, u16* other, int length, int padding) noexcept nogil:
        cdef const u16* own_rows = rows_for(self.features, inputs.side, inputs.views[inputs.side])
        cdef const u16* other_rows = rows_for(self.features, inputs.side ^ 1, inputs.views[inputs.side ^ 1])
        cdef int word, index, count = 0
        cdef u64 bits
        for word in range(self.features.words):
            bits = inputs.bits[word]
            while bits:
                index = word * WORD_BITS + pop_lsb(&bits)
                own[count], other[count] = own_rows[index], other_rows[index]
                count += 1
        for index in range(count, length):
            own[index] = other[index] = padding
