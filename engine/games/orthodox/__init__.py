"""Orthodox chess."""

from ...spec import EngineSpec

SPEC = EngineSpec(
    game="chess",
    folder="orthodox",
    kernel="kernel.ChessKernel",
    text="text.ChessText",
    features="features.ChessFeatures",
    evaluator="evaluation.ChessEvaluator",
    weights="weights.json",
    heuristics="heuristics.ChessHeuristics",
)
