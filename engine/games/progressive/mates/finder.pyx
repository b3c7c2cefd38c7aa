"""Looks for a mate within one series: likely ones by a beam, and all of them by an exhaustive search."""

from heterodox.engine.basics cimport Move, u64
from heterodox.engine.games.progressive.mates.beam cimport WIDEST_BEAM, MateBeam
from heterodox.engine.games.progressive.mates.exhaustive cimport ExhaustiveSearch
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.proof.table cimport ProofTable
from heterodox.engine.search.searcher cimport Searcher

cdef enum:
    OWN_TABLE_MEGABYTES = 8
    # The exhaustive search's nodes for each unit of a beam's width: beside a beam, and in place of one.
    NODES_PER_WIDTH = 12
    ALL_NODES_PER_WIDTH = 256


cdef class MateFinder:
    def __cinit__(self, ProofTable table=None):
        """What the table holds stays true in any position of the same game. Clear it to make a search repeatable."""
        self.table = table or ProofTable(OWN_TABLE_MEGABYTES)
        self.exhaustive = ExhaustiveSearch(self.table)
        self.beam = MateBeam()

    cdef bint find_from(self, Searcher searcher, const Series* start, int width, Move* line) noexcept nogil:
        """Write a mating series to `line`. Without one, `exhausted` says whether none exists.

        The effort is that of a beam of this width. Beyond the widest beam, all of it goes to the exhaustive search.
        """
        cdef bint too_wide = width >= 2 * WIDEST_BEAM
        cdef u64 budget = <u64>width * (ALL_NODES_PER_WIDTH if too_wide else NODES_PER_WIDTH)
        cdef bint found = self.exhaustive.run(searcher, start, budget, line)
        self.length, self.exhausted = self.exhaustive.length, self.exhaustive.exhausted
        if not (found or self.exhausted or too_wide or searcher.aborted):
            found = self.beam.run(searcher, start, width, line)
            self.length = self.beam.length
        return found
