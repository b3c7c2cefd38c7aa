"""The further threads of one search."""

import os
import threading

from ..values import Limits, Progress
from .control import Control
from .searcher import Searcher


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Helpers:
    def __init__(self, searchers: list[Searcher], limits: Limits) -> None:
        self._searchers, self._limits = searchers, limits
        self._control, self._gate = Control(), threading.Event()
        self._threads: list[threading.Thread] = []
        for searcher in searchers:
            searcher.nodes = 0

    def start(self) -> None:
        """Only the first call counts. None searches until all have started, since starting waits for a processor."""
        for searcher in [] if self._gate.is_set() else self._searchers:
            thread = threading.Thread(target=self._help, args=(searcher,), name="helper", daemon=True)
            try:
                thread.start()
            except RuntimeError:  # the system has no room for another, and the search doesn't need it
                break
            self._threads.append(thread)
        self._gate.set()

    def _help(self, searcher: Searcher) -> None:
        self._gate.wait()
        searcher.run(self._limits, self._control, lambda _: None)

    def with_their_nodes(self, progress: Progress) -> Progress:
        return progress._replace(nodes=progress.nodes + sum(searcher.nodes for searcher in self._searchers))

    def stop(self) -> None:
        self._control.stop()
        self._gate.set()
        for thread in self._threads:
            thread.join()
