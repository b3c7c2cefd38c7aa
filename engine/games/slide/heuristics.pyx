"""Move ordering and null moves in slide chess."""

from heterodox.engine.basics cimport NOISY, Move, bit, u64
from heterodox.engine.chessboard.attacks cimport KING, PAWN, QUEEN
from heterodox.engine.chessboard.exchange cimport VALUES
from heterodox.engine.chessboard.guesses cimport Glance, checks_from, guess_quiet, take_glance
from heterodox.engine.chessboard.heuristics cimport board_structure
from heterodox.engine.chessboard.position cimport OCCUPIED, Board, has_officer
from heterodox.engine.games.slide.moves cimport (
    CAGE_MOVE, INSERTION, IN_RING, SlideState, attackers_of_cage, end_of, is_attacked, piece_on, start_of
)
from heterodox.engine.games.slide.ring cimport RING_PLACES
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.search.heuristics cimport Heuristics

cdef enum:
    KING_CAPTURE_SCORE = 20000
    CAGE_MOVE_SCORE = -1000
    EVEN_TRADE = 50  # pieces this near in value count as equal


cdef int capture_score(const SlideState* now, int side, Move move) noexcept nogil:
    cdef int origin = start_of(move), target = end_of(move), captor, gain
    cdef u64 gone = bit(origin) if origin < IN_RING else 0
    cdef bint defended
    if move & INSERTION:
        return VALUES[QUEEN] // 2  # the pawn may be either side's
    captor, gain = piece_on(now, origin) & 7, VALUES[piece_on(now, target) & 7]
    if gain == VALUES[KING]:
        return KING_CAPTURE_SCORE
    if move >> 16:
        gain += VALUES[QUEEN] - VALUES[PAWN]
    if gain + EVEN_TRADE < VALUES[captor]:
        if target < IN_RING:
            defended = is_attacked(now, target, side ^ 1, now.board.kinds[OCCUPIED] ^ gone)
        else:
            defended = attackers_of_cage(now, &now.cages[now.cages[1].place == target - IN_RING], side ^ 1) != 0
        if defended:
            return gain - VALUES[captor]
    return gain - captor


cdef inline int quiet_score(const SlideState* now, const Glance* glance, Move move) noexcept nogil:
    cdef int origin = start_of(move), target = end_of(move)
    if origin < IN_RING and target < IN_RING:
        return guess_quiet(glance, now.board.pieces[origin] & 7, origin, target)
    return CAGE_MOVE_SCORE if move & CAGE_MOVE else 0


cdef class SlideHeuristics(Heuristics):
    cdef bint allows_null_move(self) noexcept nogil:
        return has_officer(<Board*>state(self.kernel), frame(self.kernel).side)

    cdef bint seems_check(self, Move move) noexcept nogil:
        cdef const Board* board = <Board*>state(self.kernel)
        cdef int origin = start_of(move), target = end_of(move), side = frame(self.kernel).side
        if origin >= IN_RING or target >= IN_RING:
            return False
        return checks_from(board, side, side ^ 1, board.pieces[origin] & 7, target)

    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil:
        cdef const SlideState* now = <SlideState*>state(self.kernel)
        cdef int index, side = frame(self.kernel).side
        cdef Glance glance
        if stage == NOISY:
            for index in range(count):
                scores[index] = capture_score(now, side, moves[index])
        else:
            take_glance(&now.board, side, side ^ 1, &glance)
            for index in range(count):
                scores[index] = quiet_score(now, &glance, moves[index])

    cdef void identify(self, const Move* moves, int* ids, int count) noexcept nogil:
        """By piece and target. A move to the ring has kind 0, or kind 7 if it is the cage's own."""
        cdef const SlideState* now = <SlideState*>state(self.kernel)
        cdef int index, target, piece, side = frame(self.kernel).side
        for index in range(count):
            target = end_of(moves[index])
            if target < IN_RING:
                ids[index] = 64 * piece_on(now, start_of(moves[index])) + target
            else:
                piece = 8 * side + (7 if moves[index] & (CAGE_MOVE | INSERTION) else 0)
                ids[index] = 64 * piece + target - IN_RING + (RING_PLACES if moves[index] & INSERTION else 0)

    cdef void structure_keys(self, u64* keys) noexcept nogil:
        board_structure(<Board*>state(self.kernel), keys)
