"""Two things that the root does for the sake of mates: finding near ones that pruning hides, and showing them whole."""

from libc.string cimport memcpy

from heterodox.engine.basics cimport ALL, MATE, UNBOUNDED, Move, magnitude
from heterodox.engine.kernel cimport LOST, WON, Kernel, frame, unmake
from heterodox.engine.search.alphabeta cimport search
from heterodox.engine.search.quiescence cimport quiesce
from heterodox.engine.search.scores cimport mated_in
from heterodox.engine.search.searcher cimport count_node
from heterodox.engine.search.stack cimport PV_NODE
from heterodox.engine.search.tree cimport Tree, height_of, stack_entry


cdef list wins_in_two(Tree tree):
    """A turn, candidate or not, that makes a threat with no answer; or none. It is a list of the turn's parts."""
    cdef Kernel kernel = tree.kernel
    cdef int index
    for part in [kernel.scratch[index] for index in range(kernel.generate(ALL, kernel.scratch))]:
        if tree.aborted:
            break
        if not kernel.make(part):
            continue
        if frame(kernel).part:
            wins = wins_in_two(tree)
        else:
            wins = [[]] if frame(kernel).checked and loses_at_once(tree) else []
        unmake(kernel)
        if wins:
            return [[part] + wins[0]]
    return []


cdef bint loses_at_once(Tree tree) noexcept nogil:
    cdef int loss = mated_in(height_of(tree) + 2)
    count_node(tree)
    return quiesce(tree, loss, loss + 1, False, 0) <= loss and not tree.aborted


cdef bint complete_mate(Tree tree, Move* pv, int* length, int score) noexcept nogil:
    """Whether the line ends the game just when its mate score says, after searching on if it stops short."""
    cdef int index, turns = MATE - magnitude(score)
    for index in range(length[0]):
        tree.kernel.make(pv[index])
    while frame(tree.kernel).part:  # only whole turns are kept
        unmake(tree.kernel)
    if height_of(tree) < turns and not tree.aborted:
        search(tree, -UNBOUNDED, UNBOUNDED, min(turns - height_of(tree), tree.root_depth), PV_NODE)
        if not tree.aborted:
            length[0] = tree.kernel.ply + stack_entry(tree).pv_length
            memcpy(pv + tree.kernel.ply, stack_entry(tree).pv, stack_entry(tree).pv_length * sizeof(Move))
            for index in range(tree.kernel.ply, length[0]):
                tree.kernel.make(pv[index])
    cdef int verdict = tree.kernel.final_verdict()
    cdef bint complete = height_of(tree) == turns and (verdict == LOST or verdict == WON)
    tree.kernel.ply = 0
    return complete
