"""What the network sees of graveyard chess.

It sees the chessboard and the first graveyard square by square. Of the second it sees which squares each side holds,
and below that only how many pieces there are. So one network serves any number of levels.
"""

from heterodox.engine.basics cimport NO_SCORE, popcount, u64
from heterodox.engine.chessboard.attacks cimport KING, PAWN, QUEEN
from heterodox.engine.chessboard.endings cimport bare_king_score, is_drawn_in_chess
from heterodox.engine.chessboard.features cimport (
    THREAT_BITS, BoardPlanes, Reach, describe_board, describe_pieces, find_reach, kinds_among, set_views
)
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, pieces_of
from heterodox.engine.evaluation.features cimport Features, Inputs, thermometer
from heterodox.engine.games.graveyard.levels cimport Levels, board_at
from heterodox.engine.kernel cimport frame, state

from heterodox.engine.chessboard.planes import PIECES, board_planes, squares
from heterodox.engine.evaluation.layout import Layout, facts

cdef enum:
    # The first bit of each group of `columns`. A group by kind starts at the pawn.
    EXPOSED = 0  # attacked with nothing below it, so that no defender helps
    CUSHIONED = 5  # another piece is below it: if taken, it bounces back and takes its captor
    UNDERMINED = 10  # the enemy can capture below it, and so rise and take it too
    SELF_CUSHIONED = 15  # the piece below is its own
    CAN_RISE = 20  # on level 1, it attacks something there
    BURIED_PREY = 25  # on level 1, it is attacked
    BELOW_KING = 30  # the piece below the king is its own, or the enemy's
    BELOW_ZONE = 32
    BURIED_MOBILITY = 36
    CUSHIONS = 44
    COLUMN_BITS = 48
    BURIED_SQUARES = 6  # for each bit of mobility

    # `depths` counts each kind on level 2, and then on all levels below it together.
    COUNT_BITS = 3
    DEPTH_BITS = 2 * 5 * COUNT_BITS

    LEVEL_BITS = 4
    PHASES = 3
    PIECES_PER_PHASE = 11

cdef struct Side:
    BoardPlanes top
    u64 buried[5]
    u64 columns
    u64 second_graveyard
    u64 depths

cdef struct Planes:
    Side sides[2]
    u64 levels

LAYOUT = Layout(
    "graveyard-1",
    (
        *board_planes(THREAT_BITS),
        *[plane._replace(name=f"buried {plane.name}") for plane in PIECES[:5]],
        facts("columns", COLUMN_BITS), squares("second graveyard"), facts("depths", DEPTH_BITS),
    ),
    (facts("levels", LEVEL_BITS),),
    buckets=3 * PHASES, most_active=3 * 64 + 48 + 2 * (THREAT_BITS + COLUMN_BITS + DEPTH_BITS) + LEVEL_BITS,
)

cdef Board EMPTY


cdef inline const Board* level_or_empty(const Levels* levels, int level) noexcept nogil:
    return board_at(levels, level) if level < levels.count else &EMPTY


cdef inline u64 columns(
    const Board* top, const Board* below, int side, const Reach* reach, const Reach* buried_reach
) noexcept nogil:
    """How one side's pieces stand to those on the other level."""
    cdef u64 own = top.sides[side], filled = below.kinds[OCCUPIED], king = pieces_of(top, side, KING)
    cdef u64 prey = below.sides[side] & buried_reach.by_kind[side ^ 1][0]
    cdef int kind
    cdef u64 bits = kinds_among(top, own & reach.by_kind[side ^ 1][0] & ~filled) << EXPOSED
    bits |= kinds_among(top, own & filled) << CUSHIONED
    bits |= kinds_among(top, own & prey) << UNDERMINED
    bits |= kinds_among(top, own & below.sides[side]) << SELF_CUSHIONED
    for kind in range(PAWN, KING):
        bits |= <u64>(buried_reach.by_kind[side][kind] & below.sides[side ^ 1] != 0) << CAN_RISE + kind - PAWN
    bits |= kinds_among(below, prey) << BURIED_PREY
    bits |= <u64>((king & below.sides[side] != 0) | (king & below.sides[side ^ 1] != 0) << 1) << BELOW_KING
    bits |= thermometer(popcount(reach.by_kind[side][KING] & filled), BURIED_MOBILITY - BELOW_ZONE) << BELOW_ZONE
    cdef int mobility = popcount(buried_reach.by_kind[side][0]) // BURIED_SQUARES
    bits |= thermometer(mobility, CUSHIONS - BURIED_MOBILITY) << BURIED_MOBILITY
    return bits | thermometer(popcount(own & filled), COLUMN_BITS - CUSHIONS) << CUSHIONS


cdef inline u64 depths(const Levels* levels, int side) noexcept nogil:
    cdef int kind, level, deeper, place
    cdef u64 bits = 0
    if levels.count <= 2:
        return 0
    for kind in range(PAWN, KING):
        place, deeper = 2 * COUNT_BITS * (kind - PAWN), 0
        bits |= thermometer(popcount(pieces_of(board_at(levels, 2), side, kind)), COUNT_BITS) << place
        for level in range(3, levels.count):
            deeper += popcount(pieces_of(board_at(levels, level), side, kind))
        bits |= thermometer(deeper, COUNT_BITS) << place + COUNT_BITS
    return bits


cdef class GraveyardFeatures(Features):
    def __init__(self, kernel):
        self.set_layout(LAYOUT, sizeof(Planes))

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const Levels* levels = <Levels*>state(self.kernel)
        cdef const Board* top = &levels.top.board
        cdef const Board* below = level_or_empty(levels, 1)
        cdef Planes* planes = <Planes*>inputs.bits
        cdef Side* own
        cdef Reach reach, buried_reach
        cdef int side
        for side in range(2):
            find_reach(top, side, side, &reach)
            find_reach(below, side, side, &buried_reach)
        for side in range(2):
            own = planes.sides + side
            describe_board(top, side, &reach, &own.top)
            describe_pieces(below, side, own.buried, QUEEN)
            own.columns = columns(top, below, side, &reach, &buried_reach) if levels.count > 1 else 0
            own.second_graveyard = level_or_empty(levels, 2).sides[side]
            own.depths = depths(levels, side)
        planes.levels = thermometer(levels.count - 1, LEVEL_BITS)
        set_views(top, inputs)
        inputs.bucket = PHASES * min(levels.count - 1, 2)
        inputs.bucket += min(popcount(top.kinds[OCCUPIED]) // PIECES_PER_PHASE, PHASES - 1)

    cdef int known_score(self) noexcept nogil:
        """A king is bare only if it has no piece below that could rise."""
        cdef const Levels* levels = <Levels*>state(self.kernel)
        if levels.count == 1 and is_drawn_in_chess(&levels.top.board, frame(self.kernel).side):
            return 0
        cdef int level, side = frame(self.kernel).side, score = bare_king_score(&levels.top.board, side)
        if score != NO_SCORE:
            for level in range(1, levels.count):
                if board_at(levels, level).sides[side ^ (score > 0)]:
                    return NO_SCORE
        return score
