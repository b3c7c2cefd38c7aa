"""Orthodox chess."""

from ...evaluation.chances import Scale
from ...search.parameters import with_margins
from ...spec import EngineSpec

_PARAMETERS = with_margins(
    110, futility_reduces=1, see_margin=60, quiet_see_max_depth=13, material_percent=170, delta_margin=300
)

SPEC = EngineSpec(
    game="chess",
    folder="orthodox",
    kernel="kernel.ChessKernel",
    text="text.ChessText",
    features="features.ChessFeatures",
    network="chess.nnue",
    heuristics="heuristics.ChessHeuristics",
    parameters=_PARAMETERS,
    scale=Scale(160, 160),
)
