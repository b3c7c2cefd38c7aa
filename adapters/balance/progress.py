"""Shows on standard error how far a study has come: a bar on a terminal, and now and then a line anywhere else."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from ..analysis.progress import SECONDS_BETWEEN_LINES
from .findings import Findings
from .verdict import describe_score


@contextlib.contextmanager
def shown_progress(findings: Findings, seconds: float) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the seconds so far."""
    console = Console(stderr=True)
    has_bar = console.is_interactive and console.file.isatty()
    bar = Progress(BarColumn(), TextColumn("{task.description}", markup=False), console=console, transient=True)
    task, last_line = bar.add_task("", total=seconds), 0.0

    def update(elapsed: float) -> None:
        nonlocal last_line
        if has_bar:
            bar.update(task, completed=elapsed, description=_state(findings, elapsed, seconds))
        elif elapsed - last_line >= SECONDS_BETWEEN_LINES:
            last_line = elapsed
            print(_state(findings, elapsed, seconds), file=sys.stderr, flush=True)

    with bar if has_bar else contextlib.nullcontext():
        yield update


def _state(findings: Findings, elapsed: float, seconds: float) -> str:
    score = findings.strongest and findings.strongest.white_score()
    state = f"{min(elapsed, seconds):.0f} of {seconds:.0f} s, {findings.games:,} games"
    return f"{state}, White scores {describe_score(score)}" if score else state
