"""Graveyard chess."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="graveyard",
    folder="graveyard",
    kernel="kernel.GraveyardKernel",
    text="text.GraveyardText",
    features="features.GraveyardFeatures",
    network="graveyard.nnue",
    heuristics="heuristics.GraveyardHeuristics",
    prover="proof.GraveyardProver",
    parameters=Parameters(
        material_percent=150, lmp_percent=200, history_bonus=400, delta_margin=1500, delta_spares_checks=1
    ).with_margins(130),
    expected_turns=40,
)
