# A bounded heap of the steps of a beam.

from heterodox.engine.basics cimport Move

# A move, and the position that it is made from: number `parent` of those kept after `made` moves.
cdef struct Step:
    int score
    int parent
    int made
    Move move

# Keeps the `capacity` best steps that it is offered, with the worst of them first.
cdef struct Heap:
    Step* steps
    int count
    int capacity
    bint overflowed


cdef inline void sift_down(Step* steps, int count, Step step) noexcept nogil:
    cdef int place = 0, child = 1
    while child < count:
        child += child + 1 < count and steps[child + 1].score < steps[child].score
        if step.score <= steps[child].score:
            break
        steps[place] = steps[child]
        place, child = child, 2 * child + 1
    steps[place] = step


cdef inline bint admits(Heap* heap, int score) noexcept nogil:
    if heap.count < heap.capacity:
        return True
    heap.overflowed = True
    return score > heap.steps[0].score


cdef inline void offer(Heap* heap, Step step) noexcept nogil:
    cdef int place = heap.count
    if not admits(heap, step.score):
        return
    if place == heap.capacity:
        sift_down(heap.steps, heap.count, step)
        return
    heap.count += 1
    while place and heap.steps[(place - 1) // 2].score > step.score:
        heap.steps[place] = heap.steps[(place - 1) // 2]
        place = (place - 1) // 2
    heap.steps[place] = step


cdef inline void sort_best_first(Heap* heap) noexcept nogil:
    cdef int last
    cdef Step step
    for last in range(heap.count - 1, 0, -1):
        step, heap.steps[last] = heap.steps[last], heap.steps[0]
        sift_down(heap.steps, last, step)


cdef inline void write_steps(const Step* trail, int width, Step step, Move* line) noexcept nogil:
    """Write the moves up to a step's own. `trail` has the steps that were kept, `width` for each number of moves."""
    while step.made:
        line[step.made] = step.move
        step = trail[(step.made - 1) * width + step.parent]
    line[0] = step.move
