"""Flag Grid."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="flaggrid",
    folder="flaggrid",
    kernel="kernel.FlagGridKernel",
    text="text.FlagGridText",
    features="features.FlagGridFeatures",
    network="flaggrid.nnue",
    heuristics="heuristics.FlagGridHeuristics",
    parameters=Parameters(lmp_percent=200, delta_margin=600, razor_max_depth=0).with_margins(220),
    expected_turns=20,
    opening_turns=(3, 8),
    self_play_nodes=800,
)
