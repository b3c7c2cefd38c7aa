from heterodox.engine.basics cimport Move, mix, u64
from heterodox.engine.chessboard.attacks cimport TABLES
from heterodox.engine.chessboard.position cimport Board, Position

cdef enum:
    MAX_LEVELS = 10

cdef struct Levels:
    Position top  # level 0, with the key of the pieces on all levels, and the passed square of any level
    int passed_level
    int count
    bint bounce  # the rule of that name
    Board graveyards[MAX_LEVELS - 1]

# The pieces on one square of each level, while a chain runs through them.
cdef struct Column:
    int pieces[MAX_LEVELS]
    int count
    bint bounce
    bint reached_top  # a piece on level 0 was captured
    bint king_captured

cdef void read_column(const Levels* levels, int square, Column* column) noexcept nogil
cdef void move_into(Column* column, int piece, int level) noexcept nogil
cdef bint can_capture_king(const Levels* levels, int side) noexcept nogil
cdef bint play_move(Levels* levels, Move move) noexcept nogil


cdef inline u64 piece_key(int piece, int level, int square) noexcept nogil:
    return mix(1024 * level + 64 * piece + square) if level else TABLES.keys[piece][square]


cdef inline int level_of(Move move) noexcept nogil:
    return move >> 12 & 15


cdef inline Board* board_at(const Levels* levels, int level) noexcept nogil:
    return <Board*>(&levels.graveyards[level - 1] if level else &levels.top.board)


cdef inline size_t size_in_use(const Levels* levels) noexcept nogil:
    return sizeof(Levels) - (MAX_LEVELS - levels.count) * sizeof(Board)
