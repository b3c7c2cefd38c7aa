from heterodox.engine.games.progressive.endings.probe cimport Endings
from heterodox.engine.games.progressive.search.killers cimport Killers
from heterodox.engine.search.beam cimport Goal


cdef class GoodSeries(Goal):
    cdef Endings endings
    cdef Killers* mates  # the opponent's


cdef class Ghosts(Goal):
    pass
