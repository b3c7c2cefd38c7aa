"""Move ordering and null moves for the games whose state begins with a chessboard."""

from heterodox.engine.basics cimport END_TURN, NOISY, Move, u64
from heterodox.engine.chessboard.exchange cimport exchange_score
from heterodox.engine.chessboard.features cimport Reach, find_reach
from heterodox.engine.chessboard.guesses cimport Glance, checks_from, guess_quiet, take_glance
from heterodox.engine.chessboard.position cimport OTHER_BOARD, Board, has_officer, origin_of, promotion_of, target_of
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.search.heuristics cimport THREAT_TO_ORIGIN, THREAT_TO_TARGET, Heuristics


cdef class BoardHeuristics(Heuristics):
    cdef bint allows_null_move(self) noexcept nogil:
        return has_officer(<Board*>state(self.kernel), frame(self.kernel).side)

    cdef bint seems_check(self, Move move) noexcept nogil:
        cdef const Board* board = <Board*>state(self.kernel)
        if move & (OTHER_BOARD | END_TURN):
            return False
        cdef int side = frame(self.kernel).side, kind = promotion_of(move) or board.pieces[origin_of(move)] & 7
        return checks_from(board, side, side, kind, target_of(move))

    cdef void score_moves(self, int stage, const Move* moves, int* scores, int count) noexcept nogil:
        if stage == NOISY:
            self.score_noisy(moves, scores, count)
        else:
            self.score_quiets(moves, scores, count)

    cdef void score_noisy(self, const Move* moves, int* scores, int count) noexcept nogil:
        cdef int index
        for index in range(count):
            scores[index] = exchange_score(<Board*>state(self.kernel), frame(self.kernel).side, moves[index])

    cdef void identify(self, const Move* moves, int* ids, int count) noexcept nogil:
        """By piece and target. No piece has kind 0, so that stands for all those on other boards."""
        cdef const Board* board = <Board*>state(self.kernel)
        cdef int index, piece
        for index in range(count):
            piece = board.pieces[origin_of(moves[index])]
            if moves[index] & (OTHER_BOARD | END_TURN):
                piece = 8 * frame(self.kernel).side
            ids[index] = 64 * piece + target_of(moves[index])

    cdef void find_threats(self, const Move* moves, int* threats, int count) noexcept nogil:
        cdef Reach reach
        cdef int index, enemy = frame(self.kernel).side ^ 1
        find_reach(<Board*>state(self.kernel), enemy, enemy, &reach)
        cdef u64 attacked = reach.by_kind[enemy][0]
        for index in range(count):
            threats[index] = THREAT_TO_ORIGIN * (attacked >> origin_of(moves[index]) & 1)
            threats[index] += THREAT_TO_TARGET * (attacked >> target_of(moves[index]) & 1)
            if moves[index] & (OTHER_BOARD | END_TURN):
                threats[index] = 0

    cdef void structure_keys(self, u64* keys) noexcept nogil:
        board_structure(<Board*>state(self.kernel), keys)

    cdef void score_quiets(self, const Move* moves, int* scores, int count) noexcept nogil:
        """A move on any other board gets 0."""
        cdef const Board* board = <Board*>state(self.kernel)
        cdef int index, origin, side = frame(self.kernel).side
        cdef Glance glance
        take_glance(board, side, side, &glance)
        for index in range(count):
            scores[index] = 0
            if not moves[index] & OTHER_BOARD:
                origin = origin_of(moves[index])
                scores[index] = guess_quiet(&glance, board.pieces[origin] & 7, origin, target_of(moves[index]))
