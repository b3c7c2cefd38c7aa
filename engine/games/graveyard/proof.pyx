"""What the solver needs to know about graveyard chess. It has no shortcut, and so holds under all rules."""

from heterodox.engine.basics cimport mix, u64
from heterodox.engine.chessboard.position cimport BITBOARDS
from heterodox.engine.games.graveyard.levels cimport Levels, board_at
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.proof.prover cimport Prover
from heterodox.engine.proof.table cimport digest_words


cdef class GraveyardProver(Prover):
    cdef u64 digest(self) noexcept nogil:
        """Leaves out the unused levels, and the level of a passed square that isn't there."""
        cdef const Levels* levels = <Levels*>state(self.kernel)
        cdef int level, passed_level = levels.passed_level if levels.top.passed else 0
        cdef u64 digest = mix(levels.top.castling | levels.top.passed) + 2 * passed_level + frame(self.kernel).side
        for level in range(levels.count):
            digest = mix(digest) + digest_words(board_at(levels, level), BITBOARDS)
        return digest
