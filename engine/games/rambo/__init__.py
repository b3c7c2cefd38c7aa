"""Rambo Walls."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    folder="rambo",
    kernel="kernel.RamboKernel",
    text="text.RamboText",
    evaluator="evaluation.RamboEvaluator",
    weights="weights.json",
    heuristics="heuristics.RamboHeuristics",
    parameters=Parameters().with_margins(160),
    expected_turns=16,
)
