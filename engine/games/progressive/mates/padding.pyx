"""Where a mating move is legal only as the last of a full series, a shorter mate is filled up with idle moves.

Each line is checked by playing it, so this holds for all rules.
"""

from libc.string cimport memcpy, memmove

from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport CASTLING, lacks_material, origin_of, promotion_of, target_of
from heterodox.engine.games.progressive.series cimport (
    CHECK, CHECKS, GOES_ON, MAX_SERIES, REFUSED, Series, advance, can_move, series_moves
)


cdef bint mates(const Series* start, const Move* line, int length, int left) noexcept nogil:
    """Whether a line is legal and ends in mate when so many moves are left of the series."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series series = start[0]
    cdef int made, index, effect = GOES_ON
    series.left = left
    for made in range(length):
        if effect != GOES_ON or lacks_material(&series.position.board):
            return False
        effect = REFUSED
        for index in range(series_moves(&series, moves)):
            if moves[index] == line[made]:
                effect = advance(&series, line[made], &series)
    return effect == CHECKS and not can_move(&series)


cdef bint pad(const Series* start, Move* line, int length) noexcept nogil:
    """Lengthen a mate by an even number of moves, to all that are left, by moving one piece out and back."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Move trial[MAX_SERIES]
    cdef Series series = start[0]
    cdef int place, index, filler, spare = start.left - length
    for place in range(length):
        memcpy(trial, line, place * sizeof(Move))
        memcpy(trial + place + 2, line + place, (length - place) * sizeof(Move))
        for index in range(series_moves(&series, moves)):
            if promotion_of(moves[index]) or moves[index] & CASTLING:  # it could not be made a second time
                continue
            trial[place] = moves[index]
            trial[place + 1] = target_of(moves[index]) | origin_of(moves[index]) << 6
            if mates(start, trial, length + 2, length + 2):
                memmove(line + place + spare, line + place, (length - place) * sizeof(Move))
                for filler in range(spare):
                    line[place + filler] = trial[place + filler % 2]
                return True
        advance(&series, line[place], &series)
    return False


cdef int legal_length(const Series* start, Move* line, int length) noexcept nogil:
    """Make a legal mate of a line that would be one if no more moves were left. Returns its length, or 0."""
    cdef int last_only = start.rules.last_only
    if length == start.left or not last_only:
        return length
    if not last_only & CHECK and mates(start, line, length, start.left):
        return length
    return start.left if (start.left - length) % 2 == 0 and pad(start, line, length) else 0
