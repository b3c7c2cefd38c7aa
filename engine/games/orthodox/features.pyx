"""What the network sees of orthodox chess."""

from heterodox.engine.chessboard.endings cimport bare_king_score, is_drawn_in_chess
from heterodox.engine.chessboard.features cimport (
    PIECE_BUCKETS, THREAT_BITS, BoardPlanes, Reach, bucket_by_pieces, describe_board, find_reach, set_views
)
from heterodox.engine.chessboard.position cimport Board
from heterodox.engine.evaluation.features cimport Features, Inputs
from heterodox.engine.kernel cimport frame, state

from heterodox.engine.chessboard.planes import board_planes
from heterodox.engine.evaluation.layout import Layout

LAYOUT = Layout(
    "chess-1", board_planes(THREAT_BITS), buckets=PIECE_BUCKETS, most_active=64 + 48 + 2 * THREAT_BITS,
)


cdef class ChessFeatures(Features):
    def __init__(self, kernel):
        self.set_layout(LAYOUT, 2 * sizeof(BoardPlanes))

    cdef void describe(self, Inputs* inputs) noexcept nogil:
        cdef const Board* board = <Board*>state(self.kernel)
        cdef Reach reach
        cdef int side
        for side in range(2):
            find_reach(board, side, side, &reach)
        for side in range(2):
            describe_board(board, side, &reach, <BoardPlanes*>inputs.bits + side)
        set_views(board, inputs)
        inputs.bucket = bucket_by_pieces(board)

    cdef int known_score(self) noexcept nogil:
        cdef const Board* board = <Board*>state(self.kernel)
        cdef int side = frame(self.kernel).side
        return 0 if is_drawn_in_chess(board, side) else bare_king_score(board, side)
