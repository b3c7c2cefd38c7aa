"""Fair chess."""

from ...evaluation.chances import Scale
from ...search.parameters import with_margins
from ...spec import EngineSpec, Targets

# A turn can win two pieces, and has hundreds of second moves of which any may be the one that matters.
_PARAMETERS = with_margins(
    180,
    razor_max_depth=0,
    null_eval_divisor=300,
    aspiration_window=87,
    singular_margin=116,
    double_extension_margin=116,
    futility_reduces=1,
    see_margin=500,
    lmp_percent=200,
    lmr_base=800,
    lmr_scale=450,
    history_bonus=400,
)

SPEC = EngineSpec(
    game="fair",
    folder="fair",
    kernel="kernel.FairKernel",
    text="text.FairText",
    features="features.FairFeatures",
    network="fair.nnue",
    heuristics="heuristics.FairHeuristics",
    parameters=_PARAMETERS,
    expected_turns=18,
    opening_turns=(2, 5),
    self_play_nodes=1800,
    targets=Targets(decay=0.4, result_share=0.02, with_noisy=True),
    scale=Scale(130, 130),
)
