from ..kernel import Kernel
from .layout import Layout

class Features:
    layout: Layout
    def __init__(self, kernel: Kernel) -> None: ...
    def active_rows(self) -> tuple[list[int], list[int], int]: ...
