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
    parameters=Parameters().with_margins(130),
    expected_turns=16,
    opening_turns=(1, 3),
    self_play_nodes=1500,
)
