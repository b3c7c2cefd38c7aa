# How a position of one chessboard stands.

from heterodox.engine.chessboard.position cimport Board, in_check, lacks_material
from heterodox.engine.kernel cimport DRAWN, Frame


cdef inline void judge(Frame* now, const Board* board) noexcept nogil:
    now.checked = in_check(board, now.side)
    if lacks_material(board):
        now.verdict = DRAWN
