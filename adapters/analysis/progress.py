"""Shows on standard error how far a review has come: a bar on a terminal, and now and then a line anywhere else."""

import contextlib
import sys
import time
from collections.abc import Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

SECONDS_BETWEEN_LINES = 10


class Meter:
    def __init__(self) -> None:
        console = Console(stderr=True)
        self._bar = Progress(
            "{task.description}",
            BarColumn(),
            MofNCompleteColumn(),
            "turns",
            TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("Reading", total=None)
        self._has_bar = console.is_interactive and console.file.isatty()
        self._last_line = time.monotonic()

    @contextlib.contextmanager
    def shown(self) -> Iterator[None]:
        """The bar is gone afterwards, so output may follow on the same terminal."""
        with self._bar if self._has_bar else contextlib.nullcontext():
            yield

    def update(self, game: int, done: int, total: int) -> None:
        if done == 0:
            self._bar.reset(self._task, total=total, description=f"Game {game}")
        self._bar.update(self._task, completed=done)
        if not self._has_bar and time.monotonic() - self._last_line >= SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            print(f"game {game}: {done} of {total} turns", file=sys.stderr, flush=True)
