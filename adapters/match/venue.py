"""Where games are played: on this machine, unless a cluster is named."""

import queue
import threading
from collections.abc import Callable
from typing import Protocol

from heterodox.protocol.process import Wiring

from .engine_files import Digests
from .referee import Assignment, Played, play_game
from .seats import Abandoned, Seats
from .settings import Entrant, Match

POLL_SECONDS = 0.5


class Venue(Protocol):
    def check(self) -> list[Digests]:
        """Raises `MatchError` unless the engines work here. Returns the digests of their files on each machine."""

    def capacity(self) -> int:
        """How many games to have in progress."""

    def start(self, assignment: Assignment) -> None: ...

    def wait(self) -> Played | None:
        """The next game to end, or None if none ends within a moment."""

    def close(self, *, gently: bool) -> None:
        """Abandon the games in progress, and end all engines."""


class LocalVenue:
    """A thread for each game in progress, with engines of its own."""

    def __init__(self, match: Match, concurrency: int, wire: Callable[[Entrant], Wiring]) -> None:
        self._match = match
        self._assignments: queue.SimpleQueue[Assignment | None] = queue.SimpleQueue()
        self._results: queue.SimpleQueue[Played | Exception] = queue.SimpleQueue()
        self._seats = [Seats(match, wire) for _ in range(min(concurrency, match.games))]
        for seats in self._seats:
            threading.Thread(target=self._work, args=(seats,), daemon=True).start()

    def _work(self, seats: Seats) -> None:
        while assignment := self._assignments.get():
            try:
                self._results.put(play_game(self._match, seats, assignment))
            except Abandoned:
                return
            except Exception as error:  # raised again on the main thread, which would otherwise wait for ever
                self._results.put(error)

    def check(self) -> list[Digests]:
        return [self._seats[0].check()]

    def capacity(self) -> int:
        return len(self._seats)

    def start(self, assignment: Assignment) -> None:
        self._assignments.put(assignment)

    def wait(self) -> Played | None:
        try:
            result = self._results.get(timeout=POLL_SECONDS)
        except queue.Empty:
            return None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self, *, gently: bool) -> None:
        for seats in self._seats:
            self._assignments.put(None)
            seats.close(gently=gently)
