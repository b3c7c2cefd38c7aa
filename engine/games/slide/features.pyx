"""What the network sees of slide chess."""

from heterodox.engine.basics cimport MAX_EVALUATION, NO_SCORE, bit, popcount, u64
from heterodox.engine.chessboard.attacks cimport KING, PAWN
from heterodox.engine.chessboard.features cimport (
    PIECE_BUCKETS, THREAT_BITS, Reach, describe_pieces, find_reach, passed_pawns, threats
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, king_of
from heterodox.engine.evaluation.features cimport MIRROR_FILES, MIRROR_RANKS, Features, Inputs
from heterodox.engine.games.slide.moves cimport Cage, SlideState, attackers_of_cage, reach_from_cage
from heterodox.engine.games.slide.ring cimport FIELD, RING
from heterodox.engine.kernel cimport LOST, frame, state
from heterodox.engine.wide cimport Bits128, add, clear

from heterodox.engine.chessboard.planes import PIECE_NAMES
from heterodox.engine.evaluation.layout import Layout, Plane, facts

cdef enum:
    RING_FILES = 9
    MIDDLE_FILE = 4

    # The first bit of each group of `cage`. A group by kind starts at the pawn.
    IN_OWN_CAGE = 0
    IN_ENEMY_CAGE = 5
    CAGE_MAY_MOVE = 10
    CAGE_IS_ATTACKED = 11
    CAGE_BITS = 12

    PIECES_PER_BUCKET = 4

cdef struct Side:
    u64 pieces[6]
    u64 passed_pawns
    u64 threats
    Bits128 cage_place
    Bits128 caged_pieces
    u64 cage

LAYOUT = Layout(
    "slide-1",
    (
        *[Plane(name, 7, 6, stride=8, first=9) for name in (*PIECE_NAMES, "passed pawns")],
        facts("threats", THREAT_BITS),
        *[Plane(name, RING_FILES, 8, words=2) for name in ("cage", "caged pieces")],
        facts("cage", CAGE_BITS),
    ),
    buckets=PIECE_BUCKETS, most_active=2 * 42 + 4 + 2 * (THREAT_BITS + CAGE_BITS),
)


cdef inline int square_of(const Cage* cage) noexcept nogil:
    return RING_FILES * RING[cage.place].rank + RING[cage.place].file


cdef inline void describe_cages(const SlideState* now, int side, Side* planes, Reach* reach) noexcept nogil:
    """Also adds what the side's caged pieces attack to its reach."""
    cdef const Cage* cage = &now.cages[side]
    cdef int owner, kind
    cdef u64 attacks
    clear(&planes.cage_place)
    clear(&planes.caged_pieces)
    add(&planes.cage_place, square_of(cage))
    planes.cage = <u64>(not cage.moved) << CAGE_MAY_MOVE
    for owner in range(2):
        cage = &now.cages[owner]
        if cage.piece and cage.piece >> 3 == side:
            kind, attacks = cage.piece & 7, reach_from_cage(now, cage)
            add(&planes.caged_pieces, square_of(cage))
            planes.cage |= bit((IN_OWN_CAGE if owner == side else IN_ENEMY_CAGE) + kind - PAWN)
            planes.cage |= <u64>(attackers_of_cage(now, cage, side ^ 1) != 0) << CAGE_IS_ATTACKED
            reach.by_kind[side][kind] |= attacks
            reach.by_kind[side][0] |= attacks


cdef class SlideFeatures(Features):
    def __init__(self, kernel):
        self.set_layout(LAYOUT, 2 * sizeof(Side))

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const SlideState* now = <SlideState*>state(self.kernel)
        cdef const Board* board = &now.board
        cdef Side* sides = <Side*>inputs.bits
        cdef Reach reach
        cdef int side
        for side in range(2):
            find_reach(board, side, side ^ 1, &reach)
            describe_cages(now, side, sides + side, &reach)
        for side in range(2):
            describe_pieces(board, side, sides[side].pieces, KING)
            sides[side].passed_pawns = passed_pawns(board, side, side ^ 1)
            sides[side].threats = threats(board, side, &reach, FIELD)
            inputs.views[side] = MIRROR_FILES * (king_of(board, side) & 7 > MIDDLE_FILE) | MIRROR_RANKS * side
        inputs.bucket = min(popcount(board.kinds[OCCUPIED]) // PIECES_PER_BUCKET, PIECE_BUCKETS - 1)

    cdef int known_score(self) noexcept nogil:
        """There are no features without both kings."""
        return -MAX_EVALUATION if frame(self.kernel).verdict == LOST else NO_SCORE
