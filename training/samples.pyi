import numpy as np
from numpy.typing import NDArray

from heterodox.engine.evaluation.features import Features
from heterodox.engine.spec import Targets
from heterodox.engine.text import KernelText

from .shards import Shard

class Samples:
    capacity: int
    count: int
    most_active: int
    outcomes: list[tuple[int, int]] | None
    def __init__(self, text: KernelText, features: Features, capacity: int, targets: Targets) -> None: ...
    def add(self, shard: Shard, held_out: bool, offset: int = 0) -> int | None: ...
    def fill_batch(
        self,
        places: NDArray[np.int32],
        rows: NDArray[np.uint16],
        buckets: NDArray[np.int32],
        targets: NDArray[np.float32],
        importances: NDArray[np.float32],
    ) -> None: ...
