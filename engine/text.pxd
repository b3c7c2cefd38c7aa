from heterodox.engine.basics cimport Move
from heterodox.engine.kernel cimport Kernel


cdef class KernelText:
    cdef readonly Kernel kernel

    cdef read_fields(self, list fields)
    cdef str part_text(self, Move move)
    cdef str join_parts(self, list texts)
    cdef tuple read_move(self, str text)
    cdef Move find_part(self, str text) except 0
    cdef list line_text(self, object parts)
    cdef str move_text(self, tuple parts)
