"""Flag Grid."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    folder="flaggrid",
    kernel="kernel.FlagGridKernel",
    text="text.FlagGridText",
    evaluator="evaluation.FlagGridEvaluator",
    weights="weights.json",
    heuristics="heuristics.FlagGridHeuristics",
    parameters=Parameters().with_margins(110),
    expected_turns=20,
)
