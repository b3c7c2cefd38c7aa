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
    parameters=Parameters(material_percent=150).with_margins(130),
    expected_turns=40,
)
