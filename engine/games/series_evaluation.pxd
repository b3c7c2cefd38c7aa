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

cdef struct SeriesEvaluator:
    SeriesWeights weights
    Placement placement

cdef configure_series(SeriesEvaluator* evaluator, dict weights)
cdef int evaluate_series(const SeriesEvaluator* evaluator, const Series* series) noexcept nogil
