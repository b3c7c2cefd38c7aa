from heterodox.engine.games.rambo_moves cimport Focus, Race

cdef void focus_on_everything(Focus* focus) noexcept nogil
cdef void focus_on_routes(Focus* focus, const Race* race, int side) noexcept nogil
cdef bint focus_on_threat(Focus* focus, const Race* race, int side) noexcept nogil
