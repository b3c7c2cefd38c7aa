"""Graveyard chess."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    folder="graveyard",
    kernel="kernel.GraveyardKernel",
    text="text.GraveyardText",
    evaluator="evaluation.GraveyardEvaluator",
    weights="weights.json",
    heuristics="heuristics.GraveyardHeuristics",
    parameters=Parameters().with_margins(90),
    expected_turns=40,
)
