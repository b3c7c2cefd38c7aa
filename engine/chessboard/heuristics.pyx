"""Move ordering and null moves for the games whose state begins with a chessboard."""

from heterodox.engine.basics cimport END_TURN, NOISY, Move, bit, pop_lsb, u64
from heterodox.engine.chessboard.attacks cimport (
    BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, TABLES, bishop_attacks, pawn_attacks, piece_attacks, rook_attacks
)
from heterodox.engine.chessboard.exchange cimport exchange_score
from heterodox.engine.chessboard.position cimport (
    OCCUPIED, OTHER_BOARD, Board, has_officer, king_of, origin_of, pieces_of, promotion_of, target_of
)
from heterodox.engine.kernel cimport frame, state
from heterodox.engine.search.heuristics cimport Heuristics

# On the scale of history.
cdef enum:
    CHECK = 7000
    DANGER = 7000
    PAWN_THREAT = 4000


cdef class BoardHeuristics(Heuristics):
    cdef bint allows_null_move(self) noexcept nogil:
        return has_officer(<Board*>state(self.kernel), frame(self.kernel).side)

    cdef bint seems_check(self, Move move) noexcept nogil:
        cdef const Board* board = <Board*>state(self.kernel)
        if move & (OTHER_BOARD | END_TURN):
            return False
        cdef int kind = promotion_of(move) or board.pieces[origin_of(move)] & 7
        return checks_from(board, frame(self.kernel).side, kind, origin_of(move), target_of(move))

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

    cdef void structure_keys(self, u64* keys) noexcept nogil:
        board_structure(<Board*>state(self.kernel), keys)

    cdef void score_quiets(self, const Move* moves, int* scores, int count) noexcept nogil:
        """A move on any other board gets 0."""
        cdef const Board* board = <Board*>state(self.kernel)
        cdef int side = frame(self.kernel).side
        cdef u64 checks[7]
        cdef u64 danger[7]  # where a cheaper piece attacks
        cdef u64 occupied = board.kinds[OCCUPIED], enemy = board.sides[side ^ 1]
        cdef u64 minors = enemy & (board.kinds[KNIGHT] | board.kinds[BISHOP])
        cdef u64 forks = pawn_attacks(enemy & ~board.kinds[PAWN], side ^ 1)
        cdef int index, origin, target, kind, king = king_of(board, side ^ 1)
        checks[PAWN], checks[KNIGHT], checks[KING] = TABLES.pawn[side ^ 1][king], TABLES.knight[king], 0
        checks[BISHOP], checks[ROOK] = bishop_attacks(king, occupied), rook_attacks(king, occupied)
        checks[QUEEN] = checks[BISHOP] | checks[ROOK]
        danger[PAWN] = danger[KING] = 0
        danger[KNIGHT] = danger[BISHOP] = danger[ROOK] = pawn_attacks(pieces_of(board, side ^ 1, PAWN), side ^ 1)
        while minors:
            origin = pop_lsb(&minors)
            danger[ROOK] |= piece_attacks(board.pieces[origin] & 7, origin, occupied)
        danger[QUEEN] = danger[ROOK]
        for index in range(count):
            scores[index] = 0
            if moves[index] & OTHER_BOARD:
                continue
            origin, target = origin_of(moves[index]), target_of(moves[index])
            kind = board.pieces[origin] & 7
            scores[index] = (
                CHECK * (checks[kind] & bit(target) != 0)
                + DANGER * (<int>(danger[kind] >> origin & 1) - <int>(danger[kind] >> target & 1))
                + PAWN_THREAT * ((kind == PAWN) & (forks & bit(target) != 0))
            )
