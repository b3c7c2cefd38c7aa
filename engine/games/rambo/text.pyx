"""The strings of Rambo Walls, as the kernel reads and writes them."""

from libc.string cimport memset

from heterodox.engine.basics cimport BLACK, END_TURN, WHITE, Move
from heterodox.engine.games.rambo.board cimport ACROSS, DOWN, NOWHERE, OFF, ROW, offset_of, stride_of
from heterodox.engine.games.rambo.moves cimport (
    ARCHWAY, GRENADE, JEEP, L_WALL, MAX_MOVEMENTS, MOVEMENT, OBSTACLE, PIVOT, ROPE, THREE_WALL, WALL, WIN, Path, Race,
    add_obstacle, add_power, build, detail_of, find_win, kind_of, list_movements, list_steps, open_gap, part,
    point_of
)
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.text cimport KernelText

cdef str COLUMNS = "ABCDEFGHIJKLMN", ROWS = "abcdefghijklmn", HEADINGS = "NESW", POWERS = "jograpL3"


cdef int first_point(const Race* race):
    """The one that is named Aa."""
    return race.walls.margin * (ROW + 1)


cdef int read_point(const Race* race, str text) except -1:
    return first_point(race) + ROW * ROWS.index(text[1]) + COLUMNS.index(text[0])


cdef str point_name(const Race* race, int point):
    point -= first_point(race)
    return COLUMNS[point % ROW] + ROWS[point // ROW]


cdef (int, int, int) read_run(const Race* race, str text):
    """The direction, first point and length."""
    if text[1] in COLUMNS:
        return ACROSS, read_point(race, text[0] + text[2]), COLUMNS.index(text[1]) - COLUMNS.index(text[0])
    return DOWN, read_point(race, text), ROWS.index(text[2]) - ROWS.index(text[1])


cdef str run_name(const Race* race, int direction, int point, int length):
    cdef str start = point_name(race, point), end = point_name(race, point + length * stride_of(direction))
    return start[0] + end if direction == ACROSS else start + end[1]


cdef list read_list(str text):
    return [] if text == "-" else text.split(",")


cdef read_race(Race* race, int margin, list fields):
    cdef int side, direction, point, length
    memset(race, 0, sizeof(Race))
    race.walls.margin = margin
    for side in range(2):
        race.pawns[side] = OFF if fields[side] == "off" else read_point(race, fields[side])
        race.pivots[side] = NOWHERE if fields[8 + side] == "-" else read_point(race, fields[8 + side])
        for letter in fields[3 + side].strip("-"):
            add_power(race, side, POWERS.index(letter))
    for name in read_list(fields[5]):
        direction, point, length = read_run(race, name)
        build(race, direction, point, length)
    for name in read_list(fields[6]):
        direction, point, length = read_run(race, name)
        open_gap(race, direction, point)
    for name in read_list(fields[7]):
        add_obstacle(race, read_point(race, name))
    race.one_step = fields[2] == "w" and fields[10] == "1"


cdef str spell(const Path* path):
    cdef str text = ""
    cdef int index, step
    for index in range(2):
        step = path.steps[index]
        if step:
            text += HEADINGS[step % 8 - 1] + ("/" + HEADINGS[step // 8 - 1] if step >= 8 else "")
    return text


cdef dict spellings(const Race* race, int side, int kind, int cell):
    """Each spelling of a movement, jeep or rope from a cell, with where it ends."""
    cdef Path paths[MAX_MOVEMENTS]
    cdef int index
    if kind == ROPE:
        return {HEADINGS[index]: cell + offset_of(index) for index in range(4)}
    cdef int count = list_steps(race, side, cell, paths) if kind == JEEP else list_movements(race, side, cell, paths)
    return {spell(&paths[index]): paths[index].end for index in range(count)}


cdef str write_part(const Race* race, int side, Move move):
    cdef int kind = kind_of(move), point = point_of(move)
    cdef Path movement, jeep
    if move == END_TURN:
        return ""
    if kind == WIN:
        find_win(race, side, &movement, &jeep)
        return f"{spell(&movement)},j{spell(&jeep)}" if jeep.steps[0] else spell(&movement)
    cdef str letter = POWERS[kind] if kind < WALL else ""
    if kind == MOVEMENT or kind == JEEP or kind == ROPE:
        return letter + [text for text, end in spellings(race, side, kind, race.pawns[side]).items() if end == point][0]
    if kind == OBSTACLE or kind == PIVOT:
        return letter + point_name(race, point)
    if kind == L_WALL:
        return f"L{point_name(race, point)}{detail_of(move) + 1}"
    return letter + run_name(race, detail_of(move), point, 2 if kind == WALL else 3 if kind == THREE_WALL else 1)


cdef tuple read_parts(const Race* race, int side, str text):
    cdef int direction, point, _length, kind
    movement, _, action = text.partition(",")
    cdef int cell = spellings(race, side, MOVEMENT, race.pawns[side])[movement]
    if cell == OFF:
        return (part(WIN, 0, 0),)
    if not action:
        return part(MOVEMENT, cell, 0), END_TURN
    kind = POWERS.index(action[0]) if action[0] in POWERS and (action[0] != "L" or len(action) == 4) else WALL
    where = action if kind == WALL else action[1:]
    direction = 0
    if kind == JEEP or kind == ROPE:
        point = spellings(race, side, kind, cell)[where]
    elif kind == WALL or kind == THREE_WALL or kind == GRENADE or kind == ARCHWAY:
        direction, point, _length = read_run(race, where)
    else:
        point, direction = read_point(race, where), int(where[2:] or 1) - 1
    if point == OFF:
        return (part(WIN, 0, 0),)
    return part(MOVEMENT, cell, 0), part(kind, point, direction)


cdef class RamboText(KernelText):
    cdef read_fields(self, list fields):
        read_race(<Race*>state(self.kernel), self.kernel.margin, fields)
        self.kernel.begin(WHITE if fields[2] == "w" else BLACK, 0)

    cdef str part_text(self, Move move):
        return write_part(<Race*>state(self.kernel), frame(self.kernel).side, move)

    cdef tuple read_move(self, str text):
        return read_parts(<Race*>state(self.kernel), frame(self.kernel).side, text)
