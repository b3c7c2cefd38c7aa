"""Slide chess."""

from ...spec import EngineSpec

SPEC = EngineSpec(
    game="slide",
    folder="slide",
    kernel="kernel.SlideKernel",
    text="text.SlideText",
    features="features.SlideFeatures",
    network="slide.nnue",
    heuristics="heuristics.SlideHeuristics",
)
