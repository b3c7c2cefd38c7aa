"""What every search does alike: count nodes, watch its limits, and report its lines."""

from heterodox.engine.basics cimport MATE, PROVED, u64
from heterodox.engine.evaluation.evaluator cimport Evaluator
from heterodox.engine.search.control cimport Control
from heterodox.engine.search.table cimport Table
from heterodox.engine.text cimport KernelText

from heterodox.engine.values import Line, Progress


cdef class Searcher:
    def __init__(self, KernelText text, Evaluator evaluator, Table table):
        self.kernel = text.kernel
        self.text = text
        self.evaluator = evaluator
        self.table = table

    def run(self, limits, Control control, report):
        self.control = control
        self.report = report
        self.nodes = 0
        self.node_limit = min(limits.nodes, 1 << 62) or 1 << 62
        # Even a search that is stopped before it starts gets this far, which is enough to choose sensibly.
        self.next_poll = min(self.node_limit, <u64>FIRST_POLL)
        self.aborted = False
        self.noise, self.seed = limits.noise, limits.seed
        self.choose(limits)
        if self.progress.nodes != self.nodes:
            self.publish(self.progress.lines)
        return self.progress

    cdef choose(self, object limits):
        """Search, and call `publish` at least once."""
        raise NotImplementedError

    cdef void poll(self) noexcept nogil:
        self.next_poll = min(self.node_limit, self.nodes + POLL_INTERVAL)
        if self.nodes >= self.node_limit or self.control.must_stop():
            self.aborted = True

    cdef make_line(self, int depth, int seldepth, int score, list turns):
        mate = None
        if score > PROVED:
            mate = (MATE - score + 1) // 2
        elif score < -PROVED:
            mate = -((MATE + score + 1) // 2)
        return Line(depth, seldepth, score, mate, turns)

    cdef publish(self, list lines):
        self.progress = Progress(lines, self.nodes, self.table.permille_full())
        self.report(self.progress)
