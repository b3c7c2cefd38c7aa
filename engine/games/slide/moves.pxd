from heterodox.engine.basics cimport Move, u64
from heterodox.engine.chessboard.position cimport Board

# A move is, from the low end: origin (7 bits), target (7), CAGE_MOVE or INSERTION, and two promotions (3 each).
# An origin or target is a square, or IN_RING plus a place.
cdef enum:
    IN_RING = 64
    CAGE_MOVE = 0x4000
    INSERTION = 0x8000

    # What a move does to the clock. The last two reset it, but an insertion can push a pawn back.
    KEEPS_CLOCK = 0
    PUSHES_PAWN = 1
    IRREVERSIBLE = 2

    # At most 16 pieces reach each of 44 squares, and each of the 21 ways onto the last rank adds three moves.
    # A cage has 28 places to go to, and an insertion up to 16 choices of promotions.
    MAX_SLIDE_MOVES = 44 * 16 + 21 * 3 + 28 + 16

cdef struct Cage:
    int place
    int piece
    bint moved

cdef struct SlideState:
    Board board
    u64 key  # of the pieces on the field
    Cage cages[2]

cdef u64 reach_from_cage(const SlideState* now, const Cage* cage) noexcept nogil
cdef u64 attackers_of_cage(const SlideState* now, const Cage* cage, int side) noexcept nogil
cdef bint is_attacked(const SlideState* now, int square, int side, u64 occupied) noexcept nogil
cdef int generate_slide_moves(const SlideState* now, int side, int stage, Move* moves) noexcept nogil
cdef int play_slide_move(SlideState* now, int side, Move move) noexcept nogil


cdef inline int start_of(Move move) noexcept nogil:
    return move & 127


cdef inline int end_of(Move move) noexcept nogil:
    return move >> 7 & 127


cdef inline int piece_on(const SlideState* now, int square) noexcept nogil:
    if square < IN_RING:
        return now.board.pieces[square]
    return now.cages[now.cages[1].place == square - IN_RING].piece
