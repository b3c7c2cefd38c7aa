# Scores that are proofs. A mate score must hold against every defence, so all that makes or weakens one is here.

from heterodox.engine.basics cimport DECIDED, LIKELY_WIN, MATE, PROVED, magnitude


cdef inline int mate_in(int height) noexcept nogil:
    return MATE - height


cdef inline int mated_in(int height) noexcept nogil:
    return height - MATE


cdef inline bint is_decisive(int score) noexcept nogil:
    """A win or a loss, proved or likely."""
    return magnitude(score) >= DECIDED


cdef inline bint escapes_loss(int best_score) noexcept nogil:
    """No move may be pruned until one is known not to lose. That keeps a mate score a proof."""
    return best_score > -DECIDED


cdef inline int unproved(int score) noexcept nogil:
    """A loss that was found among only some of the moves is no more than likely."""
    return score + MATE - LIKELY_WIN if score < -PROVED else score


cdef inline int score_to_table(int score, int height) noexcept nogil:
    """The table counts the turns to a win from the stored position, and the search from the root."""
    return score + height if score > DECIDED else score - height if score < -DECIDED else score


cdef inline int score_from_table(int score, int height) noexcept nogil:
    return score_to_table(score, -height)
