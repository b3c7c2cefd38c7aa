from collections.abc import Callable

from ..values import Limits, Progress
from .control import Control

class Searcher:
    nodes: int
    helper_number: int
    def follow(self, leader: Searcher) -> None: ...
    def forget(self) -> None: ...
    def run(self, limits: Limits, control: Control, report: Callable[[Progress], None]) -> Progress: ...
