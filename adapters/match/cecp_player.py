"""An engine that speaks CECP. python-chess drives it, so it plays only the default game."""

import asyncio
import concurrent.futures
import logging
import subprocess
from collections.abc import Coroutine
from typing import Any, TypeVar

import chess
import chess.engine

from heterodox.protocol.client import PATIENCE_SECONDS
from heterodox.protocol.errors import EngineExited, EngineFault, EngineNotStarted, EngineRefusal, EngineSilent
from heterodox.protocol.process import Leash
from heterodox.protocol.searches import Answer, Line, Score

from .player import STOP_SECONDS, IllegalMove, Question, Resigned, command_of
from .settings import Entrant

T = TypeVar("T")

# Whatever an engine prints that python-chess doesn't know would otherwise land on standard error.
for _name in ("chess.engine", "asyncio"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


class CecpPlayer:
    def __init__(self, entrant: Entrant) -> None:
        self._limits, self._leash = entrant.limits, Leash()
        self._game = object()
        self._pending: concurrent.futures.Future[Any] | None = None
        try:
            self._engine = chess.engine.SimpleEngine.popen_xboard(
                command_of(entrant),
                timeout=PATIENCE_SECONDS,
                cwd=entrant.folder,
                stderr=subprocess.DEVNULL,
                **self._leash.popen_arguments(),
            )
        except (OSError, ValueError, chess.engine.EngineError) as error:
            self._leash.pull()
            raise EngineNotStarted(f"can't be started: {str(error) or 'it does not answer'}") from None
        try:
            self._engine.configure(dict(entrant.options))
        except (TimeoutError, chess.engine.EngineError) as error:
            self.close(gently=False)
            raise EngineRefusal("its options", str(error)) from None

    def _call(self, call: Coroutine[Any, Any, T], seconds: float) -> T:
        """`SimpleEngine` would wait for ever for a move on the clock, so its protocol is called with a deadline."""
        try:
            self._pending = future = asyncio.run_coroutine_threadsafe(call, self._engine.protocol.loop)
        except RuntimeError:
            call.close()
            raise EngineExited("exited") from None
        try:
            return future.result(seconds)
        except TimeoutError:
            raise EngineSilent("did not answer in time") from None
        except (chess.engine.EngineTerminatedError, concurrent.futures.CancelledError):
            raise EngineExited("exited") from None
        except chess.engine.EngineError as error:
            if error.args and isinstance(error.args[0], ValueError):
                raise IllegalMove(str(error)) from None
            raise EngineFault(f"broke the protocol: {error}") from None

    def new_game(self) -> None:
        self._game = object()
        self._call(self._engine.protocol.ping(), PATIENCE_SECONDS)

    def think(self, question: Question, seconds: float) -> Answer:
        board = chess.Board(question.start)
        for text in question.moves:
            board.push(chess.Move.from_uci(text))
        limits = self._limits
        limit = chess.engine.Limit(
            time=limits.move_time or None, nodes=limits.nodes or None, depth=limits.depth or None
        )
        if question.clocks:
            (black, white), own = question.clocks, question.clocks[question.mover]
            limit.white_clock, limit.white_inc = white.left, white.increment
            limit.black_clock, limit.black_inc = black.left, black.increment
            limit.remaining_moves, limit.clock_id = own.turns_to_go or None, self._game
        wanted = chess.engine.INFO_BASIC | chess.engine.INFO_SCORE
        played = self._call(self._engine.protocol.play(board, limit, game=self._game, info=wanted), seconds)
        if played.resigned:
            raise Resigned
        score = None
        if "score" in played.info:
            relative = played.info["score"].relative
            score = Score("mate", relative.mate() or 0) if relative.is_mate() else Score("cp", relative.score() or 0)
        return Answer(played.move.uci() if played.move else None, (Line(played.info.get("depth", 0), score),))

    def is_alive(self) -> bool:
        protocol = self._engine.protocol
        try:
            protocol.loop.call_soon_threadsafe(protocol.send_line, "?")
        except RuntimeError:
            return False
        return bool(self._pending and concurrent.futures.wait([self._pending], STOP_SECONDS).done)

    def close(self, *, gently: bool) -> None:
        self._leash.pull()
        self._engine.close()
