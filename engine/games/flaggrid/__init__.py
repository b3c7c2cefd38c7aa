"""Flag Grid."""

from ...search.parameters import NO_MARGIN, Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="flaggrid",
    folder="flaggrid",
    kernel="kernel.FlagGridKernel",
    text="text.FlagGridText",
    features="features.FlagGridFeatures",
    network="flaggrid.nnue",
    heuristics="heuristics.FlagGridHeuristics",
    parameters=Parameters(lmp_percent=500, delta_margin=NO_MARGIN)
    .with_margins(220)
    ._replace(razor_max_depth=0, null_eval_divisor=250),
    expected_turns=20,
    opening_turns=(3, 8),
    self_play_nodes=800,
)
