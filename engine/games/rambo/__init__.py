"""Rambo Walls."""

from ...evaluation.chances import Scale
from ...search.parameters import with_margins
from ...spec import EngineSpec, Targets

# A movement's score is mostly the length of its route, and so no sign of a bad history.
_PARAMETERS = with_margins(
    130,
    rfp_margin=95,
    razor_margin=260,
    iir_min_depth=2,
    check_extension=0,
    history_pruning_max_depth=0,
    lmr_base=1400,
    lmr_scale=500,
    correction_percent=30,
)

SPEC = EngineSpec(
    game="rambo",
    folder="rambo",
    kernel="kernel.RamboKernel",
    text="text.RamboText",
    features="features.RamboFeatures",
    network="rambo.nnue",
    heuristics="heuristics.RamboHeuristics",
    prover="proof.RamboProver",
    parameters=_PARAMETERS,
    expected_turns=16,
    opening_turns=(1, 3),
    self_play_nodes=400,
    targets=Targets(decay=0.3, result_share=0.02),
    scale=Scale(140, 140),
)
