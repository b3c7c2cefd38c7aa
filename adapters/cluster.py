"""A connection to a Dask scheduler, for matches and for self-play."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator
from typing import Any

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_WATCH_SECONDS = 0.2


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
        if problem := _tls_problem(address):
            raise failure(f"{self._name} can't be reached: {problem}")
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


@contextlib.contextmanager
def if_abandoned(stop: Callable[[], None]) -> Iterator[None]:
    """For a task on a worker. Calls `stop`, on another thread and perhaps often, once nobody waits for the task."""
    import distributed

    worker = distributed.get_worker()
    known, key, finished = worker.state.tasks, worker.get_current_task(), threading.Event()

    def watch() -> None:
        # Dask can't interrupt a task, but it marks one that nobody wants any more, as when the command has died.
        # A worker that has lost its scheduler closes, and waits for its tasks.
        while not finished.wait(_WATCH_SECONDS):
            if key not in known or known[key].state == "cancelled" or worker.status == distributed.Status.closing:
                stop()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def _tls_problem(address: str) -> str | None:
    """Dask itself would wait for its timeouts, and then not name the cause."""
    import distributed

    read_settings: Callable[[], Any] = distributed.Security
    security = read_settings()
    if "://" not in address or address.startswith("tcp://"):
        return "Dask's settings require encryption, so use tls://" if security.require_encryption else None
    if not address.startswith("tls://"):
        return None
    if not (security.tls_ca_file and security.tls_client_cert):
        return "Dask's settings have no TLS ca-file and client cert; DASK_CONFIG names the file with them"
    try:
        security.get_connection_args("client")
    except OSError as error:
        return f"a TLS certificate or key that Dask's settings name can't be read: {error.strerror}"
    return None
