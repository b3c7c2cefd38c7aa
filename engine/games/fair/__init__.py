"""Fair chess."""

from ...evaluation.chances import Scale
from ...search.parameters import with_margins
from ...spec import EngineSpec, Targets

# A turn can win two pieces, and has hundreds of second moves of which any may be the one that matters.
_PARAMETERS = with_margins(
    180,
    aspiration_window=65,
    aspiration_growth_percent=150,
    aspiration_max_reduction=3,
    aspiration_lowers_beta=1,
    rfp_worsening_margin=60,
    razor_max_depth=0,
    null_eval_divisor=300,
    iir_min_depth=2,
    singular_min_depth=9,
    singular_margin=116,
    double_extension_margin=116,
    check_extension=0,
    lmp_percent=170,
    futility_margin=155,
    futility_reduces=1,
    history_pruning_max_depth=0,
    see_margin=500,
    lmr_base=1050,
    lmr_scale=500,
    lmr_killer=1300,
    history_bonus=480,
    surprise_depth=1,
    eval_history_percent=600,
    correction_percent=60,
    delta_spares_checks=1,
    evasion_parts=4,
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
    clock_turns=12,
    opening_turns=(2, 5),
    self_play_nodes=450,
    targets=Targets(decay=0.4, result_share=0.02, with_noisy=True),
    scale=Scale(130, 130),
)
