"""Orthodox chess."""

from ...search.parameters import with_margins
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="chess",
    folder="orthodox",
    kernel="kernel.ChessKernel",
    text="text.ChessText",
    features="features.ChessFeatures",
    network="chess.nnue",
    heuristics="heuristics.ChessHeuristics",
    parameters=with_margins(110, material_percent=170, delta_margin=300),
)
