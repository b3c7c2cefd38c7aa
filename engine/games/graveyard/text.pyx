"""The strings of graveyard chess."""

from heterodox.engine.basics cimport BLACK, WHITE, Move, bit, pop_lsb, u64
from heterodox.engine.chessboard.position cimport OCCUPIED, move_text, read_board, read_position, read_square
from heterodox.engine.games.graveyard.levels cimport Levels, board_at, level_of, piece_key
from heterodox.engine.kernel cimport state
from heterodox.engine.text cimport KernelText


cdef read_levels(Levels* levels, list fields):
    cdef list boards = fields[0].split("|")
    cdef int level, square
    cdef u64 pieces
    read_position(&levels.top, boards[0], fields[1], fields[2])
    levels.count = len(boards)
    for level in range(1, levels.count):
        read_board(board_at(levels, level), boards[level], 56, -8)
        pieces = board_at(levels, level).kinds[OCCUPIED]
        while pieces:
            square = pop_lsb(&pieces)
            levels.top.key ^= piece_key(board_at(levels, level).pieces[square], level, square)
    name, _, suffix = fields[3].partition("@")
    levels.passed_level = int(suffix or 0)
    if name != "-":
        levels.top.passed = bit(read_square(name))


cdef class GraveyardText(KernelText):
    cdef read_fields(self, list fields):
        read_levels(<Levels*>state(self.kernel), fields)
        self.kernel.begin(WHITE if fields[1] == "w" else BLACK, fields[4])

    cdef str part_text(self, Move move):
        return f"{move_text(move)}@{level_of(move)}" if level_of(move) else move_text(move)
