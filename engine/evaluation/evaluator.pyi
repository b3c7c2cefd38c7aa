from typing import Any

from ..kernel import Kernel

class Evaluator:
    def __init__(self, kernel: Kernel, weights: dict[str, Any]) -> None: ...
    def evaluation(self) -> int: ...
