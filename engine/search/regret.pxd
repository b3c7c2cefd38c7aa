# A candidate's regret is how far its score has lately fallen short of the best candidate's. One that did little
# in a position does little in its neighbours, so most need no evaluation.

from heterodox.engine.basics cimport Move, i16
from heterodox.engine.kernel cimport frame
from heterodox.engine.search.history cimport history_slot
from heterodox.engine.search.worker cimport SearchWorker

cdef enum:
    LARGEST_REGRET = 1000
    REGRET_LEARNING = 2  # a regret moves by one part in so many towards a new shortfall
    REGRET_FADING = 4  # and loses one part in so many when it spares an evaluation, so that none is spared for long


cdef inline i16* regret_of(SearchWorker worker, Move move) noexcept nogil:
    return &worker.histories.regret[frame(worker.kernel).side][history_slot(move, 0)]


cdef inline void note_shortfall(SearchWorker worker, Move move, int shortfall) noexcept nogil:
    cdef i16* regret = regret_of(worker, move)
    regret[0] += (min(shortfall, <int>LARGEST_REGRET) - regret[0]) // REGRET_LEARNING


cdef inline bint is_spared(SearchWorker worker, Move move, int margin) noexcept nogil:
    """Whether its regret is over the margin. If so, the regret fades."""
    cdef i16* regret = regret_of(worker, move)
    if regret[0] <= margin:
        return False
    regret[0] -= (regret[0] + REGRET_FADING - 1) // REGRET_FADING
    return True
