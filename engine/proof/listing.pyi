from collections.abc import Hashable

from .prover import Prover

class Listing:
    endings: dict[Hashable, tuple[int, tuple[int, ...]]]
    count: int
    unsettled: bool
    cut_short: bool
    def __init__(self, prover: Prover, turns: int, wanted: int, budget: int = 0, most_parts: int = ...) -> None: ...
