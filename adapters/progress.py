"""Shows on standard error how far long work has come: a bar on a terminal, and now and then a line anywhere else."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from .analysis.progress import SECONDS_BETWEEN_LINES

_SECONDS_BETWEEN_BARS = 0.25


@contextlib.contextmanager
def shown_progress(state: Callable[[], str], seconds: float | None) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the seconds so far. `seconds` is how long the work lasts, if that is known."""
    console = Console(stderr=True)
    has_bar = console.is_interactive and console.file.isatty()
    bar = Progress(BarColumn(), TextColumn("{task.description}", markup=False), console=console, transient=True)
    task, last_shown = bar.add_task("", total=seconds), 0.0

    def update(elapsed: float) -> None:
        nonlocal last_shown
        if elapsed - last_shown < (_SECONDS_BETWEEN_BARS if has_bar else SECONDS_BETWEEN_LINES):
            return
        last_shown = elapsed
        time = f"{min(elapsed, seconds):.0f} of {seconds:.0f}" if seconds else f"{elapsed:.0f}"
        if has_bar:
            bar.update(task, completed=elapsed, description=f"{time} s, {state()}")
        else:
            print(f"{time} s, {state()}", file=sys.stderr, flush=True)

    with bar if has_bar else contextlib.nullcontext():
        yield update
