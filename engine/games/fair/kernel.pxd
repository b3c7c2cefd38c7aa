from heterodox.engine.basics cimport Move
from heterodox.engine.chessboard.position cimport Position

cdef struct State:
    Position position
    Move first
    bint one_move  # White's first turn
