"""Shares a stream of positions among several engines, and gives a row for each, in order."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple, Self

from heterodox.protocol.errors import CommandError, EngineExited
from heterodox.protocol.scores import WON, one_number
from heterodox.protocol.scripting import Engine, Line
from heterodox.protocol.session import push_all
from heterodox.variants import Game, RulesError
from heterodox.variants.game import start_game

from ..pools import ThreadPool, next_of, result_of
from .tasks import BadLine, Task

_WAITING_PER_ENGINE = 16
"""Positions are read only so far ahead. That is enough to keep the other engines busy during one long search."""

Row = dict[str, Any]


class Request(NamedTuple):
    """What is asked about each position."""

    nodes: int | None
    seconds: float | None
    lines: int | None
    """If it is None, the rows have no such key."""


class Evaluator:
    """Each of its threads starts an engine when it first has work."""

    def __init__(self, request: Request, concurrency: int, warn: Callable[[int | None, str], None]) -> None:
        """`warn` takes a line's number and a message."""
        self._request, self._warn = request, warn
        self._pool = ThreadPool(self._evaluate, concurrency, self._close_engines)
        self._engines: dict[int, Engine] = {}
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def _close_engines(self) -> None:
        self._is_closed = True
        for engine in list(self._engines.values()):
            engine.close()

    def rows(self, tasks: Iterable[Task | BadLine]) -> Iterator[Row | BadLine]:
        """Raises `EngineError`. Another thread takes the tasks, since their source may be waiting for an answer."""
        waiting: queue.Queue[Future[Row | BadLine] | Exception | None]
        waiting = queue.Queue(_WAITING_PER_ENGINE * self._pool.capacity())

        def read() -> None:
            try:
                for task in tasks:
                    waiting.put(self._pool.submit(task))
            except Exception as error:
                waiting.put(error)
            else:
                waiting.put(None)

        threading.Thread(target=read, name="input", daemon=True).start()
        while (coming := next_of(waiting)) is not None:
            if isinstance(coming, Exception):
                raise coming
            yield result_of(coming)

    def _evaluate(self, task: Task | BadLine) -> Row | BadLine:
        if isinstance(task, BadLine):
            return task
        try:
            game = start_game(task.spec, task.start)
            push_all(game, [text for token in task.moves for text in game.split_moves(token)], 0, lambda *_: None)
            game.check_limits()
        except (CommandError, RulesError) as error:
            return BadLine(task.line, str(error))
        if game.misgiving:
            self._warn(task.line, game.misgiving)
        return {"line": task.line, "id": task.id, "position": game.position()} | self._findings(game)

    def _findings(self, game: Game[Any]) -> Row:
        nodes, seconds, count = self._request
        if outcome := game.outcome():
            score = 0 if outcome.winner is None else WON if outcome.winner else -WON
            return {"best": None, "score": score, "pv": [], "nodes": 0} | ({"lines": []} if count else {})
        engine = self._engine()
        engine.forget()  # so that the result doesn't depend on which engine searched what before
        lines = engine.analyse(game, nodes=nodes, time=seconds, lines=count or 1)
        described = [_describe(game, line) for line in lines]
        return described[0] | {"nodes": lines[0].nodes} | ({"lines": described} if count else {})

    def _engine(self) -> Engine:
        thread = threading.get_ident()
        if thread not in self._engines and not self._is_closed:
            self._engines[thread] = Engine()
        if self._is_closed:  # perhaps while it was starting
            self._close_engines()
            raise EngineExited("was closed")
        return self._engines[thread]


def _describe(game: Game[Any], line: Line) -> Row:
    assert line.score  # heterodox always gives one
    return {"best": line.turn, "score": one_number(line.score, game.turn), "pv": line.turns}
