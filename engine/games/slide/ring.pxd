from heterodox.engine.basics cimport msb, u64

cdef enum:
    RING_PLACES = 30
    NOWHERE = -1

cdef extern from *:
    const u64 FIELD "0x00FEFEFEFEFEFE00ULL"

# One place of the ring. All its bitboards are of field squares.
cdef struct Place:
    int file
    int rank
    int opposite  # where an insertion ends, or NOWHERE from a corner
    int entry  # the first square of the line that an insertion pushes
    int stride
    int length
    u64 straight
    u64 diagonals[2]
    u64 near  # the squares beside it
    u64 knight
    u64 pawn_captures[2]  # by the side of a pawn in this place
    u64 pawn_push[2]
    # Towards each other place: KNIGHT, BISHOP, ROOK or 0 for the piece that links them, and the squares between.
    int link[RING_PLACES]
    u64 between[RING_PLACES]

cdef Place RING[RING_PLACES]

cdef int read_place(str name) except -1
cdef str place_name(int place)


cdef inline u64 along(const Place* place, u64 ray, u64 occupied) noexcept nogil:
    """The squares of a ray from the ring, up to and including the first occupied one."""
    cdef u64 blockers = ray & occupied
    if blockers == 0:
        return ray
    if ray & (~ray + 1) & place.near:
        return ray & (blockers ^ (blockers - 1))
    return ray >> msb(blockers) << msb(blockers)


cdef inline u64 straight_reach(const Place* place, u64 occupied) noexcept nogil:
    return along(place, place.straight, occupied)


cdef inline u64 diagonal_reach(const Place* place, u64 occupied) noexcept nogil:
    return along(place, place.diagonals[0], occupied) | along(place, place.diagonals[1], occupied)
