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
    parameters=Parameters()
    .with_margins(350)
    ._replace(
        rfp_margin=220,
        futility_margin=220,
        null_eval_divisor=300,
        razor_max_depth=0,
        lmp_percent=200,
        lmr_base=800,
        lmr_scale=450,
        history_bonus=400,
    ),
    expected_turns=18,
    opening_turns=(2, 5),
    self_play_nodes=1800,
)
