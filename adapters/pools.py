"""Runs one function on many tasks: on threads of this process, or on the workers of a Dask cluster."""

import contextlib
import queue
from collections.abc import Callable, Iterator
from concurrent import futures
from typing import Generic, Protocol, TypeVar

from .cluster import Cluster

_POLL_SECONDS = 0.25
_RETRIES = 4

Task = TypeVar("Task", contravariant=True)
Result = TypeVar("Result")


class PoolError(Exception):
    """A task failed, or the cluster can't be used. The message names the cause."""


class Pool(Protocol[Task, Result]):
    def capacity(self) -> int:
        """How many tasks to have in progress."""

    def submit(self, task: Task) -> futures.Future[Result]: ...

    def close(self) -> None:
        """Abandon the tasks in progress."""


class ThreadPool(Generic[Task, Result]):
    """For a function that works without the GIL. Unlike processes, threads can't outlive a command that is killed."""

    def __init__(self, function: Callable[[Task], Result], threads: int, stop: Callable[[], None]) -> None:
        """`stop` must make the calls in progress return soon, since `close` waits for them."""
        self._function, self._threads, self._stop = function, threads, stop
        self._executor = futures.ThreadPoolExecutor(threads)

    def capacity(self) -> int:
        return self._threads

    def submit(self, task: Task) -> futures.Future[Result]:
        return self._executor.submit(self._function, task)

    def close(self) -> None:
        self._stop()
        self._executor.shutdown(cancel_futures=True)


class ClusterPool(Generic[Task, Result]):
    """Dask runs a task again if its worker dies, and only one of its results ever comes back."""

    def __init__(self, function: Callable[[Task], Result], address: str, concurrency: int | None, advice: str) -> None:
        """The function, its tasks and their results must pickle. `advice` says how to go on without the scheduler."""
        self._function = function
        self._cluster = Cluster(address, concurrency, PoolError, advice)
        self._executor = self._cluster.client.get_executor(pure=False, retries=_RETRIES)

    def capacity(self) -> int:
        return self._cluster.capacity()

    def submit(self, task: Task) -> futures.Future[Result]:
        future: futures.Future[Result] = self._executor.submit(self._function, task)
        return future

    def close(self) -> None:
        self._cluster.close()


def result_of(future: futures.Future[Result]) -> Result:
    """On Windows, Ctrl-C doesn't end a wait, so this makes many short ones."""
    while not future.done():
        with contextlib.suppress(TimeoutError):
            future.exception(_POLL_SECONDS)
    return future.result()


def next_of(waiting: queue.Queue[Result]) -> Result:
    """Like `result_of`, for a queue."""
    while True:
        with contextlib.suppress(queue.Empty):
            return waiting.get(timeout=_POLL_SECONDS)


def run_tasks(pool: Pool[Task, Result], next_task: Callable[[], Task | None]) -> Iterator[Result | None]:
    """Keep the pool busy until `next_task` gives None. Yields each result, and None every moment in between."""
    running: set[futures.Future[Result]] = set()
    while True:
        capacity = pool.capacity()
        while len(running) < capacity and (task := next_task()) is not None:
            running.add(pool.submit(task))
        if not running:
            return
        done, running = futures.wait(running, _POLL_SECONDS, futures.FIRST_COMPLETED)
        for future in done:
            try:
                result = future.result()
            except Exception as error:
                pool.capacity()  # says so if the scheduler is gone
                raise PoolError(f"a task failed: {error!r}") from error
            yield result
        yield None
