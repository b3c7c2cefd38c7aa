from heterodox.engine.basics cimport Move
from heterodox.engine.games.rambo_moves cimport Race

cdef read_race(Race* race, list fields)
cdef str write_part(const Race* race, int side, Move move)
cdef tuple read_parts(const Race* race, int side, str text)
