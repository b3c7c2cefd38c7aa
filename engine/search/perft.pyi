from collections.abc import Callable

from ..text import KernelText
from .control import Control

class Perft:
    def __init__(self, text: KernelText) -> None: ...
    def run(self, depth: int, control: Control, report: Callable[[str, int], None]) -> int | None: ...
