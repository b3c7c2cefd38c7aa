"""The engine's further threads. They live as long as it does, and wait for jobs from the search or the solver."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from typing import NamedTuple

Job = Callable[[], None]


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Queues(NamedTuple):
    jobs: SimpleQueue[Job | None]
    """None ends the thread."""
    endings: SimpleQueue[Exception | None]
    """What each job raised, if anything."""


class Threads:
    def __init__(self, count: int = 0) -> None:
        """There are fewer if the system has no room for so many, since no job needs them."""
        self._idle = [queues for _ in range(count) if (queues := _start_thread())]
        weakref.finalize(self, _end_threads, list(self._idle))

    def start(self, jobs: Iterable[Job]) -> Callable[[], None]:
        """Begin as many of the jobs as there are idle threads. Call the result once, to wait until those end."""
        busy = []
        for job in jobs:
            if self._idle:
                busy.append(self._idle.pop())
                busy[-1].jobs.put(job)

        def wait() -> None:
            errors = [queues.endings.get() for queues in busy]
            self._idle += busy
            for error in filter(None, errors):
                raise error

        return wait


def _start_thread() -> _Queues | None:
    queues = _Queues(SimpleQueue(), SimpleQueue())
    try:
        threading.Thread(target=_serve, args=(queues,), name="helper", daemon=True).start()
    except RuntimeError:
        return None
    return queues


def _serve(queues: _Queues) -> None:
    while job := queues.jobs.get():
        ending = None
        try:
            job()
        except Exception as error:
            ending = error
        del job  # it would keep its table alive while this thread waits
        queues.endings.put(ending)


def _end_threads(threads: list[_Queues]) -> None:
    for queues in threads:
        queues.jobs.put(None)
