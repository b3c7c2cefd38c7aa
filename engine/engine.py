"""The engine as the daemon sees it: a game's kernel, its search and the table, in one object."""

import importlib
from collections.abc import Callable, Sequence

from .kernel import Kernel
from .search.control import Control
from .search.perft import Perft
from .search.table import Table
from .values import Limits, Progress


def load_kernel(name: str) -> Kernel:
    """Make a kernel from its name in the registry, `module.Class`."""
    module, class_name = name.split(".")
    kernel: Kernel = getattr(importlib.import_module(f"{__package__}.games.{module}"), class_name)()
    return kernel


class Engine:
    """One thread at a time may use it. Another may stop its search through the `Control`."""

    def __init__(self, kernel: str, megabytes: int) -> None:
        self._table = Table(megabytes)
        self.set_game(kernel)

    @property
    def expected_turns(self) -> int:
        return self._kernel.expected_turns

    def set_game(self, kernel: str) -> None:
        self._kernel = load_kernel(kernel)
        self._searcher = self._kernel.new_search(self._table)
        self._start = ""
        self._moves: list[str] = []
        self.forget()

    def resize_table(self, megabytes: int) -> None:
        """Raises `MemoryError`, and keeps the old table, if the new one can't be had."""
        self._table.resize(megabytes)

    def forget(self) -> None:
        """Drop all that earlier searches learned."""
        self._table.clear()

    def set_position(self, start: str, moves: Sequence[str]) -> None:
        """Only the new moves are played when the game goes on from the last position."""
        if start != self._start or list(moves[: len(self._moves)]) != self._moves:
            self._kernel.load(start)
            self._start, self._moves = start, []
        for move in moves[len(self._moves) :]:
            self._kernel.play(move)
            self._moves.append(move)

    def search(self, limits: Limits, control: Control, report: Callable[[Progress], None]) -> Progress:
        """Search a position that has a legal move. The result is also the last thing reported."""
        return self._searcher.run(limits, control, report)

    def perft(self, depth: int, control: Control, report: Callable[[str, int], None]) -> int | None:
        """Count the lines of `depth` moves, reporting the count after each first move. None if it was stopped."""
        return Perft(self._kernel).run(depth, control, report)
