from heterodox.engine.basics cimport u64
from heterodox.engine.search.control cimport Control
from heterodox.engine.search.table cimport Table

cdef enum:
    POLL_INTERVAL = 512  # nodes between looks at the clock


cdef class Searcher:
    cdef Table table
    cdef Control control
    cdef u64 nodes
    cdef u64 node_limit
    cdef u64 next_poll
    cdef bint aborted
    cdef object report
    cdef object progress

    cdef choose(self, object limits)
    cdef void poll(self) noexcept nogil
    cdef make_line(self, int depth, int seldepth, int score, list turns)
    cdef publish(self, list lines)


cdef inline void count_node(Searcher searcher) noexcept nogil:
    searcher.nodes += 1
    if searcher.nodes >= searcher.next_poll:
        searcher.poll()
