"""Graveyard chess."""

from ...evaluation.chances import Scale
from ...search.parameters import with_margins
from ...spec import EngineSpec

_PARAMETERS = with_margins(
    130,
    rfp_margin=105,
    iir_min_depth=3,
    lmp_percent=160,
    futility_reduces=1,
    lmr_scale=520,
    lmr_not_improving=1100,
    lmr_check=500,
    history_bonus=520,
    history_by_threats=1,
    eval_history_percent=600,
    correction_percent=65,
    material_percent=150,
    delta_margin=1500,
    delta_spares_checks=1,
    evasion_parts=5,
)

SPEC = EngineSpec(
    game="graveyard",
    folder="graveyard",
    kernel="kernel.GraveyardKernel",
    text="text.GraveyardText",
    features="features.GraveyardFeatures",
    network="graveyard.nnue",
    heuristics="heuristics.GraveyardHeuristics",
    prover="proof.GraveyardProver",
    parameters=_PARAMETERS,
    expected_turns=40,
    clock_turns=15,
    scale=Scale(160, 160),
)
