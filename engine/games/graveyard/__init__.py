"""Graveyard chess."""

from ...evaluation.chances import Scale
from ...search.parameters import with_margins
from ...spec import EngineSpec

_PARAMETERS = with_margins(
    130,
    lmp_percent=200,
    futility_reduces=1,
    history_bonus=400,
    eval_history_percent=600,
    material_percent=150,
    delta_margin=1500,
    delta_spares_checks=1,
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
    scale=Scale(160, 160),
)
