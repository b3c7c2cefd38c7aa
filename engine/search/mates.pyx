"""Two things that the root does for the sake of mates: finding near ones that pruning hides, and showing them whole."""

from libc.string cimport memcpy

from heterodox.engine.basics cimport ALL, MATE, UNBOUNDED, Move, magnitude
from heterodox.engine.kernel cimport LOST, WON, Kernel, frame, unmake
from heterodox.engine.search.alphabeta cimport search
from heterodox.engine.search.quiescence cimport quiesce
from heterodox.engine.search.scores cimport mated_in
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.stack cimport PV_NODE
from heterodox.engine.search.worker cimport SearchWorker, height_of, stack_entry


cdef list wins_in_two(SearchWorker worker):
    """A turn, candidate or not, that makes a threat with no answer; or none. It is a list of the turn's parts."""
    cdef Kernel kernel = worker.kernel
    cdef int index
    for part in [kernel.scratch[index] for index in range(kernel.generate(ALL, kernel.scratch))]:
        if worker.aborted:
            break
        if not kernel.make(part):
            continue
        if frame(kernel).part:
            wins = wins_in_two(worker)
        else:
            wins = [[]] if frame(kernel).checked and loses_at_once(worker) else []
        unmake(kernel)
        if wins:
            return [[part] + wins[0]]
    return []


cdef bint loses_at_once(SearchWorker worker) noexcept nogil:
    cdef int loss = mated_in(height_of(worker) + 2)
    count_node(worker)
    return quiesce(worker, loss, loss + 1, False, 0) <= loss and not worker.aborted


cdef bint complete_mate(SearchWorker worker, Move* pv, int* length, int score) noexcept nogil:
    """Whether the line ends the game just when its mate score says, after searching on if it stops short."""
    cdef int index, turns = MATE - magnitude(score)
    for index in range(length[0]):
        worker.kernel.make(pv[index])
    while frame(worker.kernel).part:  # only whole turns are kept
        unmake(worker.kernel)
    if height_of(worker) < turns and not worker.aborted:
        search(worker, -UNBOUNDED, UNBOUNDED, min(turns - height_of(worker), worker.root_depth), PV_NODE)
        if not worker.aborted:
            length[0] = worker.kernel.ply + stack_entry(worker).pv_length
            memcpy(pv + worker.kernel.ply, stack_entry(worker).pv, stack_entry(worker).pv_length * sizeof(Move))
            for index in range(worker.kernel.ply, length[0]):
                worker.kernel.make(pv[index])
    cdef int verdict = worker.kernel.final_verdict()
    cdef bint complete = height_of(worker) == turns and (verdict == LOST or verdict == WON)
    worker.kernel.ply = 0
    return complete
