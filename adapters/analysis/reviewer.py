"""Shares the searches of a game's review among several engines, and gives the results in order."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, Self, TypeVar

from heterodox.protocol.errors import EngineExited
from heterodox.protocol.scripting import Engine
from heterodox.variants import Game

from .outlook import Effort, Outlook, game_after, look
from .review import Review, review_turn

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class _Stop(NamedTuple):
    """A position of the game, and the turn that was played there."""

    game: Game[Any]
    turn: str | None


class Reviewer:
    """Each of its threads starts an engine when it first has work."""

    def __init__(self, effort: Effort, concurrency: int = 1, command: Sequence[str] | None = None) -> None:
        self._effort, self._concurrency, self._command = effort, concurrency, command
        self._threads = ThreadPoolExecutor(concurrency)
        self._engines: dict[int, Engine] = {}
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Ending the engines is what interrupts the threads."""
        self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for engine in list(self._engines.values()):
            engine.close()
        self._threads.shutdown()

    def review(self, game: Game[Any], turns: Sequence[str]) -> Iterator[Review]:
        """`game` is at the position before the first of the turns."""
        if not turns:
            return iter(())
        games = itertools.accumulate(turns, game_after, initial=game)
        stops = itertools.starmap(_Stop, itertools.zip_longest(games, turns))
        return self._in_order(self._review_turn, itertools.pairwise(self._in_order(self._look, stops)))

    def _look(self, stop: _Stop) -> tuple[_Stop, Outlook]:
        # Some questions play a move and take it back, and meanwhile the next game is being made from this one.
        return stop, look(self._engine(), stop.game.copy(), self._effort, is_last=stop.turn is None)

    def _review_turn(self, pair: tuple[tuple[_Stop, Outlook], tuple[_Stop, Outlook]]) -> Review:
        ((game, turn), before), (_, after) = pair
        assert turn is not None
        return review_turn(self._engine(), game, turn, before, after, self._effort)

    def _engine(self) -> Engine:
        thread = threading.get_ident()
        if thread not in self._engines:
            self._engines[thread] = Engine(self._command)
        if self._is_closed:  # while it was starting
            self._engines[thread].close()
            raise EngineExited("was closed")
        return self._engines[thread]

    def _in_order(self, work: Callable[[ItemT], ResultT], items: Iterable[ItemT]) -> Iterator[ResultT]:
        """Like `Executor.map`, but it takes only as many items ahead as keep the threads busy."""
        waiting: deque[Future[ResultT]] = deque()
        for item in items:
            waiting.append(self._threads.submit(work, item))
            while waiting and (waiting[0].done() or len(waiting) >= 2 * self._concurrency):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
