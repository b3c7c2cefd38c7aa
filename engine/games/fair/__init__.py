"""Fair chess."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    folder="fair",
    kernel="kernel.FairKernel",
    text="text.FairText",
    evaluator="evaluation.FairEvaluator",
    weights="weights.json",
    heuristics="heuristics.FairHeuristics",
    # A turn can win two pieces, and has hundreds of second moves of which any may be the one that matters.
    parameters=Parameters(lmp_percent=400, lmr_eighths=3).with_margins(350),
    expected_turns=18,
)
