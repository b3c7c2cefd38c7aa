"""Plays the games on the workers of a Dask cluster. Results come back to this process, the only one that writes."""

import queue
import threading
import uuid
from typing import Any

from ..cluster import Cluster
from .engine_files import Digests
from .referee import Assignment, Played, play_game
from .seats import Seats
from .settings import Match, MatchError
from .venue import POLL_SECONDS

_MOST_ATTEMPTS = 5


def _on_worker(match: Match, assignment: Assignment | None) -> Played | Digests:
    """Play a game, or with none, check the engines. They end with the task, so none is left behind on a worker."""
    import distributed

    worker = distributed.get_worker()
    tasks, key = worker.state.tasks, worker.get_current_task()
    seats, finished = Seats(match), threading.Event()

    def watch() -> None:
        # Dask can't interrupt a task, but it marks one that nobody wants any more, as when the runner has died.
        # A worker that has lost its scheduler closes, and waits for its tasks.
        while not finished.wait(POLL_SECONDS):
            if key not in tasks or tasks[key].state == "cancelled" or worker.status == distributed.Status.closing:
                seats.close()

    threading.Thread(target=watch, daemon=True).start()
    try:
        if assignment is None:
            return seats.check()
        return play_game(match, seats, assignment)
    finally:
        finished.set()
        seats.close(gently=True)


class ClusterVenue:
    def __init__(self, match: Match, address: str, concurrency: int | None) -> None:
        self._cluster = Cluster(address, concurrency, MatchError, "the match can go on with -resume")
        self._match, self._client = match, self._cluster.client
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._running: dict[Any, tuple[Assignment, int]] = {}

    def _submit(self, assignment: Assignment | None, **options: Any) -> Any:
        return self._client.submit(_on_worker, self._match, assignment, key=f"heterodox-{uuid.uuid4().hex}", **options)

    def check(self) -> list[Digests]:
        """On every worker, since a worker that lacks an engine would lose all of that engine's games."""
        checks = {
            worker: self._submit(None, workers=[worker], allow_other_workers=True) for worker in self._client.nthreads()
        }
        digests = []
        for worker, future in checks.items():
            try:
                digests.append(future.result())
            except Exception as error:
                raise MatchError(f"on the worker {worker}: {error}") from None
        return digests

    def capacity(self) -> int:
        return self._cluster.capacity()

    def start(self, assignment: Assignment, attempt: int = 1) -> None:
        self._cluster.require_scheduler()
        future = self._submit(assignment)
        self._running[future] = assignment, attempt
        future.add_done_callback(self._ended.put)

    def wait(self) -> Played | None:
        """Dask plays a game again if its worker dies, and only the game that comes back is ever recorded."""
        try:
            future = self._ended.get(timeout=POLL_SECONDS)
        except queue.Empty:
            self._cluster.require_scheduler()
            return None
        assignment, attempt = self._running.pop(future)
        try:
            played: Played = future.result()
        except Exception as error:
            self._cluster.require_scheduler()
            if attempt == _MOST_ATTEMPTS:
                raise MatchError(f"game {assignment.fixture.number} keeps failing on the cluster: {error!r}") from None
            self.start(assignment, attempt + 1)
            return None
        return played

    def close(self, *, gently: bool) -> None:
        self._cluster.close()
