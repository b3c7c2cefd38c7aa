"""An engine that speaks UCI, or UGI."""

import contextlib
import random
import time

from heterodox.protocol.client import Client
from heterodox.protocol.dialects import UCI, UGI
from heterodox.protocol.errors import EngineFault, EngineRefusal
from heterodox.protocol.options import EVAL_FILE, PONDER, VARIANT_PATH
from heterodox.protocol.process import Wiring
from heterodox.protocol.searches import Search, SearchLimits
from heterodox.variants import new_game
from heterodox.variants.spec import GameSpec

from ..settings import Entrant
from .player import STOP_SECONDS, MoveRequest, PonderReader, Reply, command_of

_VARIANT_PATH = VARIANT_PATH.name.lower()


class UciPlayer:
    is_reusable = True

    def __init__(self, entrant: Entrant, spec: GameSpec, wiring: Wiring) -> None:
        self._limits = entrant.limits
        self._usual_start = _startpos(spec)
        self._dialect = UGI if entrant.protocol == UGI.name else UCI
        self._client = client = Client(
            command_of(entrant), entrant.folder, entrant.timeouts.greeting, wiring=wiring, dialect=self._dialect
        )
        self._ponders = entrant.config.ponders and PONDER.name.lower() in client.options
        self._pondering: tuple[list[str], Search] | None = None
        self._ponder_reader = PonderReader(client.poll)
        try:
            # The game comes first, since an option such as a network's file may suit only that game. But an
            # engine's own variant file may teach it the game's name, and must not replace the rules that it is sent.
            own_files = [pair for pair in entrant.options if spec.base and pair[0].lower() == _VARIANT_PATH]
            for name, value in own_files:
                client.set_option(name, value)
            client.set_game(spec)
            if self._ponders:
                client.set_option(PONDER.name, "true")
            client.patience = entrant.timeouts.options
            for warning in client.configure(pair for pair in entrant.options if pair not in own_files):
                if warning.startswith(EVAL_FILE.name):  # it is for another game, and would never be used
                    raise EngineRefusal("its options", warning)
            client.patience = entrant.timeouts.new_game
        except BaseException:
            client.close(gently=False)
            raise

    def new_game(self) -> None:
        self._client.new_game()
        with contextlib.suppress(EngineRefusal):  # UCI lets an engine do without `ucinewgame`
            self._client.synchronize()

    def think(self, request: MoveRequest, seconds: float) -> Reply:
        deadline = time.perf_counter() + seconds
        self._ponder_reader.stop()
        pondering, self._pondering = self._pondering, None
        if pondering and pondering[0] == request.moves and not pondering[1].is_over:
            search = pondering[1]
            self._client.send("ponderhit")
        else:
            self._client.stop(seconds)
            search = self._start_search(request, ponder=False)
        answer = self._client.wait(deadline - time.perf_counter())
        return Reply(answer.turn, answer.score, answer.depth, search.guess if self._ponders else None, search.fields)

    def ponder(self, expected: MoveRequest) -> None:
        self._pondering = expected.moves, self._start_search(expected, ponder=True)
        self._ponder_reader.start()

    def _start_search(self, request: MoveRequest, *, ponder: bool) -> Search:
        limits = SearchLimits(
            depth=self._limits.depth,
            nodes=self._limits.nodes,
            move_time=self._limits.move_time or None,
            clocks=request.clocks,
            mover=request.mover,
            ponder=ponder,
        )
        # A UGI runner that knows no rules can only send each `bestmove` back whole, so that is what engines expect.
        moves = [",".join(turn) for turn in request.turns] if self._dialect is UGI else request.moves
        self._client.set_position(None if request.start == self._usual_start else request.start, moves)
        return self._client.start_search(limits)

    def end_game(self) -> None:
        self._ponder_reader.stop()
        self._pondering = None
        self._client.stop(STOP_SECONDS)

    def is_alive(self) -> bool:
        try:
            self._client.stop(STOP_SECONDS)
        except EngineFault:
            return False
        return True

    def close(self, *, gently: bool) -> None:
        self._client.close(gently=gently)


def _startpos(spec: GameSpec) -> str | None:
    """What every engine takes `startpos` for, if there is such a position."""
    return None if spec.base or spec.random_start(random.Random()) else new_game(spec).position()
