"""Graveyard chess."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="graveyard",
    folder="graveyard",
    kernel="kernel.GraveyardKernel",
    text="text.GraveyardText",
    features="features.GraveyardFeatures",
    evaluator="evaluation.GraveyardEvaluator",
    weights="weights.json",
    heuristics="heuristics.GraveyardHeuristics",
    prover="proof.GraveyardProver",
    parameters=Parameters().with_margins(90),
    expected_turns=40,
)
