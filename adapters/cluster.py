"""A connection to a Dask scheduler, for matches and for self-play."""

import logging
from collections.abc import Callable
from typing import Any

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


class Cluster:
    def __init__(self, address: str, concurrency: int | None, failure: Callable[[str], Exception], advice: str) -> None:
        """Waits for a worker. Each fault is raised as a `failure`; `advice` says how to go on without the scheduler."""
        try:
            import distributed
        except ImportError:
            raise failure("a scheduler needs Dask: install heterodox with the extra 'cluster'") from None
        logging.disable(logging.CRITICAL)  # Dask logs a traceback for every lost connection, which is reported here
        self._name, self._concurrency = f"the scheduler at {address}", concurrency
        self._failure, self._advice = failure, advice
        connect: Callable[..., Any] = distributed.Client
        try:
            self.client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise failure(f"{self._name} can't be reached: {error}") from None
        try:
            self.client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            self.close()
            raise failure(f"{self._name} has no worker") from None

    def require_scheduler(self) -> None:
        if self.client.status != "running":
            raise self._failure(f"{self._name} is gone; {self._advice}")

    def capacity(self) -> int:
        """How many tasks to have in progress. Workers may come and go."""
        self.require_scheduler()
        try:
            return self._concurrency or max(1, sum(self.client.nthreads().values()))
        except OSError:
            return 1

    def close(self) -> None:
        self.client.close()
