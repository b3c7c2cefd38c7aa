"""Plays the games on the workers of a Dask cluster. Results come back to this process, the only one that writes."""

import queue
import uuid
from typing import Any

from ..cluster import Cluster, if_abandoned
from .executor import POLL_SECONDS
from .players.engine_files import Digests
from .players.pool import EnginePool
from .refereeing.referee import FinishedGame, GameTask, play_game
from .settings import Match, MatchError

_MOST_ATTEMPTS = 5


def _on_worker(match: Match, task: GameTask | None) -> FinishedGame | Digests:
    """Play a game, or with none, check the engines. They end with the task, so none is left behind on a worker."""
    engines = EnginePool(match)
    try:
        with if_abandoned(engines.close):
            return engines.check() if task is None else play_game(match, engines, task)
    finally:
        engines.close(gently=True)


class ClusterExecutor:
    def __init__(self, match: Match, address: str, concurrency: int | None) -> None:
        self._cluster = Cluster(address, concurrency, MatchError, "the match can go on with -resume")
        self._match, self._client = match, self._cluster.client
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._running: dict[Any, tuple[GameTask, int]] = {}

    def _submit(self, task: GameTask | None, **options: Any) -> Any:
        return self._client.submit(_on_worker, self._match, task, key=f"heterodox-{uuid.uuid4().hex}", **options)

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

    def start(self, task: GameTask, attempt: int = 1) -> None:
        self._cluster.require_scheduler()
        future = self._submit(task)
        self._running[future] = task, attempt
        future.add_done_callback(self._ended.put)

    def wait(self) -> FinishedGame | None:
        """Dask plays a game again if its worker dies, and only the game that comes back is ever recorded."""
        try:
            future = self._ended.get(timeout=POLL_SECONDS)
        except queue.Empty:
            self._cluster.require_scheduler()
            return None
        task, attempt = self._running.pop(future)
        try:
            finished: FinishedGame = future.result()
        except Exception as error:
            self._cluster.require_scheduler()
            if attempt == _MOST_ATTEMPTS:
                raise MatchError(f"game {task.scheduled.number} keeps failing on the cluster: {error!r}") from None
            self.start(task, attempt + 1)
            return None
        return finished

    def close(self, *, gently: bool) -> None:
        self._cluster.close()
