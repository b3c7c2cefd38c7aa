"""What the network sees of orthodox chess."""

from heterodox.engine.basics cimport u64
from heterodox.engine.chessboard.attacks cimport EVERYWHERE, KING
from heterodox.engine.chessboard.endings cimport bare_king_score
from heterodox.engine.chessboard.features cimport (
    PIECE_BUCKETS, THREAT_BITS, Reach, bucket_by_pieces, describe_pieces, find_reach, passed_pawns, set_views, threats
)
from heterodox.engine.chessboard.position cimport Board
from heterodox.engine.evaluation.features cimport Features, Inputs
from heterodox.engine.kernel cimport frame, state

from heterodox.engine.chessboard.planes import PIECES, pawn_squares
from heterodox.engine.evaluation.layout import Layout, facts

cdef struct Side:
    u64 pieces[6]
    u64 passed_pawns
    u64 threats

LAYOUT = Layout(
    "chess-1", (*PIECES, pawn_squares("passed pawns"), facts("threats", THREAT_BITS)),
    buckets=PIECE_BUCKETS, most_active=64 + 48 + 2 * THREAT_BITS,
)


cdef class ChessFeatures(Features):
    def __init__(self, kernel):
        self.set_layout(LAYOUT, 2 * sizeof(Side))

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const Board* board = <Board*>state(self.kernel)
        cdef Side* sides = <Side*>inputs.bits
        cdef Reach reach
        cdef int side
        for side in range(2):
            find_reach(board, side, side, &reach)
        for side in range(2):
            describe_pieces(board, side, sides[side].pieces, KING)
            sides[side].passed_pawns = passed_pawns(board, side, side)
            sides[side].threats = threats(board, side, &reach, EVERYWHERE)
        set_views(board, inputs)
        inputs.bucket = bucket_by_pieces(board)

    cdef int known_score(self) noexcept nogil:
        return bare_king_score(<Board*>state(self.kernel), frame(self.kernel).side)
