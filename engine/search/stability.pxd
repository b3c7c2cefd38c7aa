# How much of its time a search should use: less while the best turn stays the same, more when it changes or worsens.

from heterodox.engine.basics cimport NO_SCORE, Move, u64
from heterodox.engine.search.root cimport RootMove

cdef extern from *:
    # The stretch after the best turn has changed. It falls towards the least with each iteration that keeps it.
    const double UNSTABLE_STRETCH "1.9"
    const double STABLE_STRETCH "0.8"
    # It is multiplied by this, less the share of all nodes that the best turn took: rivals take many to refute.
    const double RIVALRY "1.65"
    # It grows by the fall of the score over this many centipawns, up to the most.
    const double FALL_UNIT "150.0"
    const double LARGEST_FALL "0.6"

cdef enum:
    STEADY = 8  # iterations, after which more make no difference

cdef struct Stability:
    const Move* best  # the parts of the best turn so far
    int iterations  # since it changed
    int score
    double stretch


cdef inline void observe(Stability* stability, const RootMove* best, u64 nodes, int percent) noexcept nogil:
    """Called after each iteration."""
    stability.iterations = stability.iterations + 1 if best.parts == stability.best else 0
    cdef int halvings = min(stability.iterations, <int>STEADY)
    cdef double stretch = STABLE_STRETCH + (UNSTABLE_STRETCH - STABLE_STRETCH) / (1 << halvings)
    stretch *= RIVALRY - <double>best.nodes / max(nodes, <u64>1)
    if stability.score != NO_SCORE and best.score < stability.score:
        stretch *= 1 + min((stability.score - best.score) / FALL_UNIT, LARGEST_FALL)
    stability.best, stability.score = best.parts, best.score
    stability.stretch = 1 + (stretch - 1) * percent / 100
