# Each thread grows a tree of its own. Through the table they divide the looks for mates, and share those found.

from heterodox.engine.basics cimport MAX_PLY, NO_MOVE, Move, mix, msb, u64
from heterodox.engine.games.progressive.search.killers cimport try_move
from heterodox.engine.games.progressive.series cimport CHECKS, GOES_ON, Series, advance, can_move, key_with_moves_left
from heterodox.engine.search.searcher cimport Searcher
from heterodox.engine.search.table cimport EXACT, Entry, probe


cdef inline bint claim_look(Searcher searcher, u64 key, int width) noexcept nogil:
    """False if another thread has begun the same look in this search."""
    cdef Entry entry
    if not searcher.table.shared:
        return True
    key ^= mix(searcher.seed + (<u64>width << 8 | searcher.table.age))
    if probe(searcher.table, key, &entry):
        return False
    searcher.table.store(key, Entry(NO_MOVE, 0, 0, msb(width), EXACT))
    return True


cdef inline void share_mate(Searcher searcher, const Series* start, const Move* line, int length) noexcept nogil:
    cdef Series series = start[0]
    cdef int made
    for made in range(length if searcher.table.shared else 0):
        searcher.table.store(key_with_moves_left(&series), Entry(line[made], 0, 0, MAX_PLY, EXACT))
        advance(&series, line[made], &series)


cdef inline int shared_mate(Searcher searcher, const Series* start, Move* line) noexcept nogil:
    """Write a mate that another thread has found and return its length, or return 0. The rules check it."""
    cdef Series series
    cdef Entry entry
    cdef int made = 0, effect = GOES_ON
    if not searcher.table.shared:
        return 0
    series = start[0]
    while effect == GOES_ON and probe(searcher.table, key_with_moves_left(&series), &entry):
        line[made], made = entry.move, made + 1
        effect = try_move(&series, entry.move, &series)
    return made if effect == CHECKS and not can_move(&series) else 0
