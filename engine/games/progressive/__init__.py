"""The three progressive games."""

from ...spec import EngineSpec

AUSSIE = EngineSpec(
    game="progressive",
    folder="progressive",
    kernel="kernel.AussieKernel",
    text="text.SeriesText",
    features="",
    evaluator="evaluation.SeriesEvaluator",
    weights="aussie.json",
    searcher="search.SeriesSearch",
    prover="proof.SeriesProver",
    expected_turns=7,
)
SCOTTISH = AUSSIE._replace(game="scottish", kernel="kernel.ScottishKernel", weights="scottish.json", expected_turns=4)
ITALIAN = AUSSIE._replace(game="italian", kernel="kernel.ItalianKernel", weights="italian.json", expected_turns=4)
