from heterodox.engine.games.flaggrid.board cimport Geometry
from heterodox.engine.kernel cimport Kernel


cdef class FlagGridKernel(Kernel):
    cdef Geometry geometry
    cdef readonly object rules


cdef inline const Geometry* geometry_of(Kernel kernel) noexcept nogil:
    return &(<FlagGridKernel>kernel).geometry
