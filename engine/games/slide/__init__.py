"""Slide chess."""

from ...spec import EngineSpec

SPEC = EngineSpec(
    folder="slide",
    kernel="kernel.SlideKernel",
    text="text.SlideText",
    evaluator="evaluation.SlideEvaluator",
    weights="weights.json",
    heuristics="heuristics.SlideHeuristics",
)
