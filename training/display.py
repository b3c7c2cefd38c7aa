"""What a training run shows: a bar on a terminal, and a line for each round."""

from collections.abc import Callable
from types import TracebackType

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from .folder import Round

_HEADING = f"{'round':>5} {'positions':>11} {'core-hours':>10} {'loss':>8} {'games':>6} {'score':>6} {'Elo':>12}"


def round_line(entry: Round) -> str:
    loss = "-" if entry.loss is None else f"{entry.loss:.5f}"
    elo = "-" if entry.elo is None else f"{entry.elo:+.0f}"
    if entry.margin is not None:
        elo += f" +/- {entry.margin:.0f}"
    return (
        f"{entry.number:>5} {entry.positions:>11,} {entry.core_hours:>10.3f} {loss:>8} {entry.games:>6}"
        f" {entry.score:>6.1%} {elo:>12}  {'kept' if entry.accepted else 'dropped'}"
    )


class Display:
    def __init__(self, seconds: float, on_progress: Callable[[], None]) -> None:
        console = Console(stderr=True)
        columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TextColumn("{task.fields[rest]}")
        self._progress = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        )
        self._seconds, self._on_progress = seconds, on_progress
        self._bar = self._progress.add_task("starting", total=seconds, rest="")

    def __enter__(self) -> "Display":
        print(_HEADING, flush=True)
        self._progress.start()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._stop_bar()

    def _stop_bar(self) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def show_progress(self, seconds: float, round_number: int, activity: str, positions: int) -> None:
        self._on_progress()
        minutes, rest = divmod(max(0, round(self._seconds - seconds)), 60)
        self._progress.update(
            self._bar,
            completed=seconds,
            description=f"round {round_number}: {activity:<12}",
            rest=f"{positions:,} positions, {minutes}:{rest:02} left",
        )

    def show_round(self, entry: Round) -> None:
        self._stop_bar()
        print(round_line(entry), flush=True)
        self._progress.start()
