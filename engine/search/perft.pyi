from collections.abc import Callable

from ..kernel import Kernel
from .control import Control

class Perft:
    def __init__(self, kernel: Kernel) -> None: ...
    def run(self, depth: int, control: Control, report: Callable[[str, int], None]) -> int | None: ...
