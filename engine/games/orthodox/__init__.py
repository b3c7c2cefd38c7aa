"""Orthodox chess."""

from ...spec import EngineSpec

SPEC = EngineSpec(
    folder="orthodox",
    kernel="kernel.ChessKernel",
    text="text.ChessText",
    evaluator="evaluation.ChessEvaluator",
    weights="weights.json",
    heuristics="heuristics.ChessHeuristics",
)
