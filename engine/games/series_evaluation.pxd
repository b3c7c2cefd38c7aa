from heterodox.engine.basics cimport i64
from heterodox.engine.board.evaluation cimport Pair, Placement, PlacementWeights
from heterodox.engine.games.series cimport Series

# Arrays of two have the side to move first. Arrays by kind start at the pawn.
cdef struct SeriesWeights:
    PlacementWeights placement
    Pair runner[2][6]  # the best pawn that can promote within its owner's next moves, by the moves it needs less one
    Pair best_prey[2][5]  # the dearest piece that is attacked
    Pair mobility[2]
    Pair king_escapes[2][4]  # by the free squares beside the king
    Pair king_pressure[2]  # an attacked square beside the enemy king
    Pair checked

# How near the side to move is to a mate. Arrays by kind start at the pawn.
cdef struct HuntWeights:
    i64 flights[5]  # by the squares that the enemy king can flee to
    i64 covered  # an attacked square beside it
    i64 moved  # a piece that has moved; most mates need few
    i64 own[5]
    i64 enemy[5]
    i64 nearness[6]  # a piece that has moved, for each step nearer to the enemy king
    i64 runner[5]  # a pawn that has moved and can promote in time, by the moves it needs less one
    i64 safe_check[2]  # can be given now, with one move left or with more
    i64 guard  # a square beside the king that another enemy piece defends

cdef struct SeriesEvaluator:
    HuntWeights hunt
    SeriesWeights weights
    Placement placement

cdef configure_series(SeriesEvaluator* evaluator, dict weights)
cdef int mate_prospect(const SeriesEvaluator* evaluator, const Series* series) noexcept nogil
cdef int evaluate_series(const SeriesEvaluator* evaluator, const Series* series) noexcept nogil
