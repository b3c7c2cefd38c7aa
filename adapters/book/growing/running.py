"""Keeps a pool busy with the work that a source hands out."""

import itertools
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from ...pools import Pool, run_tasks


class Work(Protocol):
    def run(self, stopped: threading.Event) -> Any: ...


class Task(NamedTuple):
    number: int
    work: Work


class Result(NamedTuple):
    number: int
    found: Any


class Source(Protocol):
    """Has work to hand out."""

    def next_work(self) -> tuple[Work, Callable[[Any], None]] | None:
        """With what takes its result. None while there is nothing to do."""


def run_task(task: Task, stopped: threading.Event | None = None) -> Result:
    return Result(task.number, task.work.run(stopped or threading.Event()))


def grow(source: Source, pool: Pool[Task, Result], deadline: float, on_tick: Callable[[], None]) -> bool:
    """Returns whether the work ran out first. `deadline` is a reading of `time.monotonic`.

    No task begins after it but the first, so that even the shortest run gives a score.
    """
    takers: dict[int, Callable[[Any], None]] = {}
    numbers = itertools.count()

    def next_task() -> Task | None:
        number = next(numbers)
        found = source.next_work() if number == 0 or time.monotonic() < deadline else None
        if found is None:
            return None
        work, takers[number] = found
        return Task(number, work)

    for result in run_tasks(pool, next_task):
        if result is None:
            on_tick()
        else:
            takers.pop(result.number)(result.found)
    return time.monotonic() < deadline
