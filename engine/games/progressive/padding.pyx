"""An Italian mate must be the last move of a full series, so a shorter one is filled up with idle moves."""

from libc.string cimport memcpy, memmove

from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.moves cimport MAX_BOARD_MOVES
from heterodox.engine.chessboard.position cimport CASTLING, lacks_material, origin_of, promotion_of, target_of
from heterodox.engine.games.progressive.series cimport (
    CHECKS, GOES_ON, MAX_SERIES, REFUSED, Series, advance, can_move, series_moves
)


cdef bint mates(const Series* start, const Move* line, int length) noexcept nogil:
    """Whether a line is legal and ends in mate when it is all that is left of the series."""
    cdef Move moves[MAX_BOARD_MOVES]
    cdef Series series = start[0]
    cdef int made, index, effect = GOES_ON
    series.left = length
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
    if spare == 0:
        return True
    for place in range(length):
        memcpy(trial, line, place * sizeof(Move))
        memcpy(trial + place + 2, line + place, (length - place) * sizeof(Move))
        for index in range(series_moves(&series, moves)):
            if promotion_of(moves[index]) or moves[index] & CASTLING:  # it could not be made a second time
                continue
            trial[place] = moves[index]
            trial[place + 1] = target_of(moves[index]) | origin_of(moves[index]) << 6
            if mates(start, trial, length + 2):
                memmove(line + place + spare, line + place, (length - place) * sizeof(Move))
                for filler in range(spare):
                    line[place + filler] = trial[place + filler % 2]
                return True
        advance(&series, line[place], &series)
    return False
