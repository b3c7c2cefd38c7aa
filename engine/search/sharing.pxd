# Dividing a tree among threads (ABDADA). A thread claims each position that it is searching, and the others leave the
# move to it till last, by when its score is in the table. A claim that is lost only costs some work done twice.

from heterodox.engine.basics cimport u64
from heterodox.engine.search.stack cimport ScoredMove
from heterodox.engine.search.table cimport CLAIM_SLOTS, Table

cdef enum:
    SHARED_DEPTH = 2  # nearer the leaves, threads gain less by dividing the moves than it costs
    MOST_DEFERRED = 32

cdef struct Deferred:
    const ScoredMove* moves[MOST_DEFERRED]
    int reductions[MOST_DEFERRED]
    int count


cdef inline bint divides(Table table, int depth) noexcept nogil:
    return table.shared and depth >= SHARED_DEPTH


cdef inline void claim(Table table, u64 key) noexcept nogil:
    table.claims[key % CLAIM_SLOTS] = key


cdef inline void release(Table table, u64 key) noexcept nogil:
    table.claims[key % CLAIM_SLOTS] = 0


cdef inline bint is_claimed(Table table, u64 key) noexcept nogil:
    return table.claims[key % CLAIM_SLOTS] == key


cdef inline bint defer(
    Deferred* deferred, Table table, u64 key, const ScoredMove* scored, int reduction
) noexcept nogil:
    """Put off the move that leads to `key`, if another thread is searching it."""
    if deferred.count == MOST_DEFERRED or not is_claimed(table, key):
        return False
    deferred.moves[deferred.count] = scored
    deferred.reductions[deferred.count] = reduction
    deferred.count += 1
    return True
