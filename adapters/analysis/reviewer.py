"""Shares the searches of a game's review among several engines, and gives the results in order."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, Self, TypeVar

from heterodox.protocol.book.reader import Book
from heterodox.protocol.errors import EngineExited
from heterodox.protocol.scripting import Engine
from heterodox.variants import Game

from ..pools import result_of
from .outlook import Effort, Outlook, game_after, look
from .review import Review, review_turn
from .theory import Theory, consult

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class _Stop(NamedTuple):
    """A position of the game, and the turn that was played there."""

    game: Game[Any]
    turn: str | None
    theory: Theory | None = None
    is_needed: bool = True
    """A position between two turns that a book settles needs no search."""


_Looked = tuple[_Stop, Outlook | None]


def _stops(game: Game[Any], turns: Sequence[str], book: Book | None) -> Iterator[_Stop]:
    was_settled = True
    for turn in turns:
        theory = consult(book, game, turn) if book else None
        is_settled, later = bool(theory and theory.is_settled), game_after(game, turn)
        yield _Stop(game, turn, theory, not (was_settled and is_settled))
        game, was_settled = later, is_settled
    yield _Stop(game, None, None, not was_settled)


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

    def review(self, game: Game[Any], turns: Sequence[str], book: Book | None = None) -> Iterator[Review]:
        """`game` is at the position before the first of the turns. Only the caller's thread reads the book."""
        looks = self._in_order(self._look, _stops(game, turns, book))
        return self._in_order(self._review_turn, itertools.pairwise(looks))

    def _look(self, stop: _Stop) -> _Looked:
        if not stop.is_needed:
            return stop, None
        return stop, look(self._engine(), stop.game.copy(), self._effort, is_last=stop.turn is None)

    def _review_turn(self, pair: tuple[_Looked, _Looked]) -> Review:
        ((game, turn, theory, _), before), (_, after) = pair
        if theory and theory.is_settled:
            return theory.review
        assert turn is not None and before and after
        review = review_turn(self._engine(), game, turn, before, after, self._effort)
        return theory.with_search(review) if theory else review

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
                yield result_of(waiting.popleft())
        while waiting:
            yield result_of(waiting.popleft())
