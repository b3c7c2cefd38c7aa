"""A search of long turns, from which self-play learns more than the one score at the root."""

from heterodox.engine.search.searcher cimport Searcher


cdef class BranchingSearcher(Searcher):
    """It evaluates positions in mid-turn too, and its `best_turn` may be asked there."""

    cdef bint next_side_line(self, SideLine* line) noexcept nogil:
        """After `best_turn`: write another of the positions that it searched well, or return False."""
        return False
