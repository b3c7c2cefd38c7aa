"""The geometry of the ring in slide chess. The field's squares have their places on an 8x8 bitboard; the ring can't."""

from heterodox.engine.basics cimport BLACK, WHITE, bit, lsb, msb, popcount, u64
from heterodox.engine.chessboard.attacks cimport BISHOP, KNIGHT, ROOK

cdef list COORDINATES = [(x, y) for y in range(8) for x in range(9) if x in (0, 8) or y in (0, 7)]
cdef list NAMES = ["abcdefghi"[x] + "12345678"[y] for x, y in COORDINATES]


cdef int read_place(str name) except -1:
    return NAMES.index(name)


cdef str place_name(int place):
    return NAMES[place]


cdef u64 field_square(int x, int y) noexcept:
    return bit(8 * y + x) if 1 <= x <= 7 and 1 <= y <= 6 else 0


cdef fill_ray(Place* place, int dx, int dy):
    cdef int x = place.file + dx, y = place.rank + dy, other = NOWHERE
    cdef u64 ray = 0
    place.near |= field_square(x, y)
    while field_square(x, y):
        ray |= field_square(x, y)
        x, y = x + dx, y + dy
    if (x, y) in COORDINATES:
        other = COORDINATES.index((x, y))
        place.link[other] = BISHOP if dx and dy else ROOK
        place.between[other] = ray
    if ray and dx and dy:
        place.diagonals[place.diagonals[0] != 0] = ray
    elif ray:
        place.straight, place.opposite, place.stride, place.length = ray, other, 8 * dy + dx, popcount(ray)
        place.entry = lsb(ray) if place.stride > 0 else msb(ray)


cdef fill_place(Place* place, int x, int y):
    cdef int dx, dy, side
    place.file, place.rank, place.opposite = x, y, NOWHERE
    for dx in range(-2, 3):
        for dy in range(-2, 3):
            if dx * dx + dy * dy == 5:
                place.knight |= field_square(x + dx, y + dy)
                if (x + dx, y + dy) in COORDINATES:
                    place.link[COORDINATES.index((x + dx, y + dy))] = KNIGHT
            elif 0 < dx * dx + dy * dy <= 2:
                fill_ray(place, dx, dy)
    for side, dy in ((WHITE, -1), (BLACK, 1)):
        place.pawn_push[side] = field_square(x, y + dy)
        place.pawn_captures[side] = field_square(x - 1, y + dy) | field_square(x + 1, y + dy)


for _index, (_x, _y) in enumerate(COORDINATES):
    fill_place(&RING[_index], _x, _y)
