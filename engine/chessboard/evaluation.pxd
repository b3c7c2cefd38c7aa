from heterodox.engine.basics cimport MAX_EVALUATION, clamp, i64, popcount, u64
from heterodox.engine.chessboard.attacks cimport BISHOP, KNIGHT, QUEEN, ROOK
from heterodox.engine.chessboard.position cimport Board
from heterodox.engine.evaluation.evaluator cimport Evaluator

# A worth in the opening (the low half) and in the ending (the high half), which add up in one operation.
ctypedef i64 Pair

cdef enum:
    FULL_PHASE = 24

# Arrays by kind start at the pawn, or at the knight if they have four entries. Files count from the nearer edge,
# and ranks from the owner's side.
cdef struct PlacementWeights:
    Pair material[6]
    Pair files[6][4]
    Pair ranks[6][8]

cdef struct BoardWeights:
    PlacementWeights placement
    Pair mobility[4]
    Pair king_attack[4]
    Pair safe_check[4]
    Pair passed_pawn[8]
    Pair passed_pawn_escort
    Pair passed_pawn_chase
    Pair doubled_pawn
    Pair isolated_pawn
    Pair connected_pawn
    Pair bishop_pair
    Pair rook_open_file
    Pair rook_half_open_file
    Pair king_shelter
    Pair king_open_file
    Pair threat_by_pawn
    Pair threat_by_lesser
    Pair hanging_piece
    Pair tempo

# Material and placement together, by piece and square, from White's side.
cdef struct Placement:
    Pair worth[16][64]

cdef struct BoardTerms:
    BoardWeights weights
    Placement placement

cdef struct Attacks:
    u64 by_kind[2][7]  # entry 0 has all kinds together


cdef class BoardEvaluator(Evaluator):
    cdef BoardTerms terms


cdef void fill_placement(Placement* placement, const PlacementWeights* weights) noexcept nogil
cdef Pair score_board(const BoardTerms* terms, const Board* board, int mover, Attacks* attacks) noexcept nogil
cdef int judge_ending(const Board* board, int score) noexcept nogil


cdef inline int phase_of(const Board* board) noexcept nogil:
    cdef int minors = popcount(board.kinds[KNIGHT] | board.kinds[BISHOP])
    return min(<int>FULL_PHASE, minors + 2 * popcount(board.kinds[ROOK]) + 4 * popcount(board.kinds[QUEEN]))


cdef inline int blend(Pair score, int phase) noexcept nogil:
    cdef int opening = <int>score
    cdef int ending = <int>((score - opening) >> 32)
    return (opening * phase + ending * (FULL_PHASE - phase)) // FULL_PHASE


cdef inline int for_side(int score, int side) noexcept nogil:
    return clamp(-score if side else score, MAX_EVALUATION)
