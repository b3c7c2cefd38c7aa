"""Fair chess."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="fair",
    folder="fair",
    kernel="kernel.FairKernel",
    text="text.FairText",
    features="features.FairFeatures",
    network="fair.nnue",
    heuristics="heuristics.FairHeuristics",
    # A turn can win two pieces, and has hundreds of second moves of which any may be the one that matters.
    parameters=Parameters(lmp_percent=400, lmr_base=280, lmr_scale=300).with_margins(350),
    expected_turns=18,
    opening_turns=(2, 5),
    self_play_nodes=1800,
)
