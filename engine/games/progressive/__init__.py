"""The three progressive games."""

from ...spec import EngineSpec, Targets

AUSSIE = EngineSpec(
    game="progressive",
    folder="progressive",
    kernel="kernel.AussieKernel",
    text="text.SeriesText",
    features="features.SeriesFeatures",
    network="aussie.nnue",
    searcher="search.SeriesSearch",
    prover="proof.SeriesProver",
    expected_turns=7,
    opening_turns=(1, 4),
    self_play_nodes=8000,
    # A search keeps every mate that it meets, but other positions only after much work, which favours the mover.
    targets=Targets(won_weight=0.35),
)
SCOTTISH = AUSSIE._replace(game="scottish", kernel="kernel.ScottishKernel", network="scottish.nnue", expected_turns=4)
ITALIAN = AUSSIE._replace(
    game="italian",
    kernel="kernel.ItalianKernel",
    network="italian.nnue",
    expected_turns=4,
    targets=Targets(won_weight=0.1),
)
