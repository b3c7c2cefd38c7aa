"""Where games are played: on this machine, unless a cluster is named."""

import queue
import threading
from collections.abc import Callable
from typing import Protocol

from heterodox.protocol.process import Wiring

from .players.engine_files import Digests
from .players.pool import Abandoned, EnginePool
from .refereeing.referee import FinishedGame, GameTask, play_game
from .settings import Entrant, Match

POLL_SECONDS = 0.5


class Executor(Protocol):
    def check(self) -> list[Digests]:
        """Raises `MatchError` unless the engines work here. Returns the digests of their files on each machine."""

    def capacity(self) -> int:
        """How many games to have in progress."""

    def start(self, task: GameTask) -> None: ...

    def wait(self) -> FinishedGame | None:
        """The next game to end, or None if none ends within a moment."""

    def close(self, *, gently: bool) -> None:
        """Abandon the games in progress, and end all engines."""


class LocalExecutor:
    """A thread for each game in progress, with engines of its own."""

    def __init__(self, match: Match, concurrency: int, wire: Callable[[Entrant], Wiring]) -> None:
        self._match = match
        self._tasks: queue.SimpleQueue[GameTask | None] = queue.SimpleQueue()
        self._results: queue.SimpleQueue[FinishedGame | Exception] = queue.SimpleQueue()
        self._pools = [EnginePool(match, wire) for _ in range(min(concurrency, match.games))]
        for engines in self._pools:
            threading.Thread(target=self._work, args=(engines,), daemon=True).start()

    def _work(self, engines: EnginePool) -> None:
        while task := self._tasks.get():
            try:
                self._results.put(play_game(self._match, engines, task))
            except Abandoned:
                return
            except Exception as error:  # raised again on the main thread, which would otherwise wait for ever
                self._results.put(error)

    def check(self) -> list[Digests]:
        return [self._pools[0].check()]

    def capacity(self) -> int:
        return len(self._pools)

    def start(self, task: GameTask) -> None:
        self._tasks.put(task)

    def wait(self) -> FinishedGame | None:
        try:
            result = self._results.get(timeout=POLL_SECONDS)
        except queue.Empty:
            return None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self, *, gently: bool) -> None:
        for engines in self._pools:
            self._tasks.put(None)
            engines.close(gently=gently)
