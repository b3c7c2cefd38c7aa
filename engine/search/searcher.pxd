from heterodox.engine.basics cimport NO_SCORE, Move, mix, u64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.kernel cimport Kernel
from heterodox.engine.search.control cimport Control
from heterodox.engine.search.table cimport Table
from heterodox.engine.text cimport KernelText

cdef enum:
    FIRST_POLL = 384
    POLL_INTERVAL = 128  # nodes between looks at the clock


cdef class Searcher:
    cdef Kernel kernel
    cdef KernelText text
    cdef Evaluator evaluator
    cdef Table table
    cdef Control control
    cdef public u64 nodes
    cdef u64 node_limit
    cdef u64 next_poll
    cdef bint aborted
    cdef public int helper_number  # 0 for the first thread
    cdef int noise
    cdef u64 seed
    cdef object report
    cdef object progress

    cdef choose(self, object limits)
    cdef int best_turn(self, u64 nodes, Move* parts, int* length) except? NO_SCORE nogil
    cdef void set_limit(self, u64 nodes) noexcept nogil
    cdef void poll(self) noexcept nogil
    cdef make_line(self, int depth, int seldepth, int score, list turns)
    cdef publish(self, list lines)


cdef inline int variety_bonus(Searcher searcher, u64 key) noexcept nogil:
    """A random bonus for the turn that reaches a position. It sways the choice, but is in no score that is shown."""
    return <int>(mix(key ^ searcher.seed) % (searcher.noise + 1))


cdef inline void count_node(Searcher searcher) noexcept nogil:
    searcher.nodes += 1
    if searcher.nodes >= searcher.next_poll:
        searcher.poll()
