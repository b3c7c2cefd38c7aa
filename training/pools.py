"""Where self-play runs: on threads of this process, or on the workers of a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent import futures
from typing import Protocol

from heterodox.adapters.cluster import Cluster
from heterodox.engine.search.control import Control

from .errors import TrainingError
from .play import Played, Task, play

_POLL_SECONDS = 0.25
_RETRIES = 4


class Pool(Protocol):
    def capacity(self) -> int:
        """How many tasks to have in progress."""

    def submit(self, task: Task) -> futures.Future[Played]: ...

    def close(self) -> None:
        """Abandon the tasks in progress."""


class ThreadPool:
    """The games are played without the GIL. Unlike processes, threads can't outlive a run that is killed."""

    def __init__(self, threads: int) -> None:
        self._threads, self._control = threads, Control()
        self._executor = futures.ThreadPoolExecutor(threads)

    def capacity(self) -> int:
        return self._threads

    def submit(self, task: Task) -> futures.Future[Played]:
        return self._executor.submit(play, task, self._control)

    def close(self) -> None:
        self._control.stop()
        self._executor.shutdown(cancel_futures=True)


class ClusterPool:
    """Dask runs a task again if its worker dies, and only the games that come back are ever stored."""

    def __init__(self, address: str, concurrency: int | None) -> None:
        self._cluster = Cluster(address, concurrency, TrainingError, "the same command can go on later")
        self._executor = self._cluster.client.get_executor(pure=False, retries=_RETRIES)

    def capacity(self) -> int:
        return self._cluster.capacity()

    def submit(self, task: Task) -> futures.Future[Played]:
        future: futures.Future[Played] = self._executor.submit(play, task)
        return future

    def close(self) -> None:
        self._cluster.close()


def run_tasks(pool: Pool, next_task: Callable[[], Task | None]) -> Iterator[Played | None]:
    """Keep the pool busy until `next_task` gives None. Yields each result, and None every moment in between."""
    running: set[futures.Future[Played]] = set()
    while True:
        capacity = pool.capacity()
        while len(running) < capacity and (task := next_task()):
            running.add(pool.submit(task))
        if not running:
            return
        done, running = futures.wait(running, _POLL_SECONDS, futures.FIRST_COMPLETED)
        for future in done:
            try:
                played = future.result()
            except Exception as error:
                pool.capacity()  # says so if the scheduler is gone
                raise TrainingError(f"self-play failed: {error!r}") from error
            yield played
        yield None
