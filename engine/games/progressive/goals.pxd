from heterodox.engine.search.beam cimport Goal


cdef class GoodSeries(Goal):
    pass


cdef class Ghosts(Goal):
    pass
