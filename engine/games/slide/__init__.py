"""Slide chess."""

from ...evaluation.chances import Scale
from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="slide",
    folder="slide",
    kernel="kernel.SlideKernel",
    text="text.SlideText",
    features="features.SlideFeatures",
    network="slide.nnue",
    heuristics="heuristics.SlideHeuristics",
    parameters=Parameters(lmp_percent=200, check_extension=0, see_margin=150, history_bonus=400, lmr_check=2048),
    scale=Scale(150, 150),
)
