"""The three progressive games."""

from ...spec import EngineSpec

AUSSIE = EngineSpec(
    folder="progressive",
    kernel="kernel.AussieKernel",
    text="text.SeriesText",
    evaluator="evaluation.SeriesEvaluator",
    weights="aussie.json",
    searcher="search.SeriesSearch",
    expected_turns=7,
)
SCOTTISH = AUSSIE._replace(kernel="kernel.ScottishKernel", weights="scottish.json", expected_turns=4)
ITALIAN = AUSSIE._replace(kernel="kernel.ItalianKernel", weights="italian.json", expected_turns=4)
