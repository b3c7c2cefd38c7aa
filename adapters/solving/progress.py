"""Shows on standard error how long work is going: in one live line on a terminal, and plain lines anywhere else."""

import sys
import time
from typing import TYPE_CHECKING

from heterodox.protocol.solutions import Solution

if TYPE_CHECKING:
    from rich.status import Status

_QUIET_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60.0


class ProgressLine:
    def __init__(self) -> None:
        self._started = time.monotonic()
        self._due = _QUIET_SECONDS
        self._status: Status | None = None

    def show(self, known: Solution) -> None:
        seconds = time.monotonic() - self._started
        if seconds < self._due or sys.stderr is None:
            return
        text = f"{seconds:.0f} s, {known.nodes:,} nodes: {_state(known)}"
        if not sys.stderr.isatty():
            self._due = seconds + min(seconds, _LONGEST_PAUSE_SECONDS)
            print(text, file=sys.stderr, flush=True)
        elif self._status:
            self._status.update(text)
        else:
            from rich.console import Console  # most positions are solved sooner than it is imported

            self._status = Console(stderr=True).status(text)
            self._status.start()

    def close(self) -> None:
        if self._status:
            self._status.stop()


def _state(known: Solution) -> str:
    facts = [f"no win within {known.ruled_out}"] if known.ruled_out else []
    facts += [f"a win within {known.turns}"] if known.turns else []
    return ", ".join(facts) or "nothing is proved yet"
