"""Flag Grid."""

from ...evaluation.chances import Scale
from ...search.parameters import NO_MARGIN, with_margins
from ...spec import EngineSpec

# Any capture may decide the game, and so may a late quiet move.
_PARAMETERS = with_margins(220, razor_max_depth=0, null_eval_divisor=250, lmp_percent=500, delta_margin=NO_MARGIN)

SPEC = EngineSpec(
    game="flaggrid",
    folder="flaggrid",
    kernel="kernel.FlagGridKernel",
    text="text.FlagGridText",
    features="features.FlagGridFeatures",
    network="flaggrid.nnue",
    heuristics="heuristics.FlagGridHeuristics",
    parameters=_PARAMETERS,
    expected_turns=20,
    clock_turns=9,
    opening_turns=(3, 8),
    self_play_nodes=200,
    scale=Scale(350, 350),
)
