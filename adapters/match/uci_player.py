"""An engine that speaks UCI."""

import contextlib

from heterodox.protocol.client import Client
from heterodox.protocol.errors import EngineFault, EngineRefusal
from heterodox.protocol.searches import Answer, SearchLimits
from heterodox.variants import new_game

from .player import STOP_SECONDS, Question, command_of
from .settings import Entrant, Match


class UciPlayer:
    def __init__(self, entrant: Entrant, match: Match) -> None:
        self._limits = entrant.limits
        self._usual_start = new_game(match.variant, None, **match.settings).position()
        self._client = Client(command_of(entrant), entrant.folder)
        try:
            self._client.set_game(match.variant, match.settings)
            self._client.configure(entrant.options)
        except BaseException:
            self._client.close(gently=False)
            raise

    def new_game(self) -> None:
        self._client.new_game()
        with contextlib.suppress(EngineRefusal):  # UCI lets an engine do without `ucinewgame`
            self._client.synchronize()

    def think(self, question: Question, seconds: float) -> Answer:
        limits = SearchLimits(
            depth=self._limits.depth,
            nodes=self._limits.nodes,
            move_time=self._limits.move_time,
            clocks=question.clocks,
            mover=question.mover,
        )
        self._client.set_position(None if question.start == self._usual_start else question.start, question.moves)
        return self._client.go(limits, seconds)

    def is_alive(self) -> bool:
        try:
            self._client.stop(STOP_SECONDS)
        except EngineFault:
            return False
        return True

    def close(self, *, gently: bool) -> None:
        self._client.close(gently=gently)
