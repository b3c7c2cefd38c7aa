"""Flag Grid."""

from ...evaluation.chances import Scale
from ...search.parameters import NO_MARGIN, with_margins
from ...spec import EngineSpec

# Any capture may decide the game, and so may a late quiet move.
_PARAMETERS = with_margins(
    220,
    hindsight_min_reduction=3,
    hindsight_margin=300,
    razor_margin=650,
    null_reduction=4,
    null_eval_divisor=250,
    iir_min_depth=2,
    singular_min_depth=5,
    low_depth_extension_margin=160,
    check_extension=0,
    lmp_percent=800,
    futility_margin=280,
    futility_reduces=1,
    history_pruning_max_depth=0,
    lmr_history=180,
    fail_low_percent=50,
    table_fail_low_percent=60,
    history_by_threats=1,
    eval_history_percent=300,
    correction_percent=35,
    delta_margin=NO_MARGIN,
    check_parts=2,
)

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
