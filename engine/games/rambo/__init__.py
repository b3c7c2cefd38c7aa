"""Rambo Walls."""

from ...search.parameters import Parameters
from ...spec import EngineSpec

SPEC = EngineSpec(
    game="rambo",
    folder="rambo",
    kernel="kernel.RamboKernel",
    text="text.RamboText",
    features="features.RamboFeatures",
    network="rambo.nnue",
    heuristics="heuristics.RamboHeuristics",
    prover="proof.RamboProver",
    parameters=Parameters(keeps_history=0, continuation_weight=0, check_extension=0).with_margins(130),
    expected_turns=16,
    opening_turns=(1, 3),
    self_play_nodes=1500,
)
