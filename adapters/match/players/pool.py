"""The engines that play one game after another. Each is started when it is needed, and again after a fault."""

import threading
from collections.abc import Callable, Iterable

from heterodox.protocol.errors import EngineError
from heterodox.protocol.process import Wiring

from ..settings import Entrant, Match, MatchError
from .cecp import CecpPlayer
from .engine_files import Digests, LoadedFiles
from .player import Player
from .polyglot import check_book
from .uci import UciPlayer

_TAIL_BYTES, _TAIL_LINES = 2000, 10


class Abandoned(Exception):
    """The match has stopped, so the game has no result."""


class EnginePool:
    def __init__(self, match: Match, wire: Callable[[Entrant], Wiring] = lambda entrant: Wiring()) -> None:
        """`wire` is asked each time that an engine starts, for whatever else listens to it."""
        self._match, self._wire = match, wire
        self._players: dict[int, Player] = {}
        self._tails: dict[int, bytearray] = {}
        self._files: dict[int, LoadedFiles] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()

    def check(self) -> Digests:
        """Raises `MatchError` unless every engine starts and takes the game and its options."""
        for index, entrant in enumerate(self._match.entrants):
            if entrant.config.book:
                check_book(entrant.config.book)
            try:
                self.ready_player(index)
            except EngineError as fault:
                self.remove(index)
                tail = " | ".join(self.last_errors(index))
                ending = f"; its standard error ends: {tail}" if tail else ""
                raise MatchError(f"the engine {entrant.name} {fault}{ending}") from None
        return self.file_digests(range(len(self._match.entrants)))

    def file_digests(self, indexes: Iterable[int]) -> Digests:
        """Of the files that these engines were last started with."""
        started = (self._files[index] for index in indexes if index in self._files)
        return {key: digest for files in started for key, digest in files.digests().items()}

    def ready_player(self, index: int) -> Player:
        """The entrant's engine, ready for a new game. One that has died between games is not blamed."""
        if player := self._players.get(index):
            try:
                player.new_game()
                return player
            except EngineError:
                self.remove(index)
        self.require_open()
        player = self._start(index)
        with self._lock:
            self._players[index] = player
        if self._closed.is_set():
            self.close()
        self.require_open()
        player.new_game()
        return player

    def _start(self, index: int) -> Player:
        entrant = self._match.entrants[index]
        self._files[index] = LoadedFiles(index, entrant)
        others = self._wire(entrant)
        tail = self._tails[index] = bytearray()

        def take_errors(data: bytes) -> None:
            tail[:] = (tail + data)[-_TAIL_BYTES:]
            if others.on_errors:
                others.on_errors(data)

        wiring = Wiring(entrant.config.first_lines, others.on_line, take_errors)
        return (CecpPlayer if entrant.protocol == "xboard" else UciPlayer)(entrant, self._match.spec, wiring)

    def last_errors(self, index: int) -> tuple[str, ...]:
        """The last lines of an engine's standard error. They are complete once it is removed."""
        lines = self._tails.get(index, bytearray()).decode("utf-8", "replace").splitlines()
        return tuple(line for line in lines if line.strip())[-_TAIL_LINES:]

    def end_game(self, index: int) -> None:
        if player := self._players.get(index):
            restart = self._match.entrants[index].config.restart
            try:
                player.end_game()
            except EngineError:
                self.remove(index)
            if restart == "on" or (restart == "auto" and not player.is_reusable):
                self.remove(index, gently=True)

    def rest(self, seconds: float) -> None:
        self._closed.wait(seconds)
        self.require_open()

    def require_open(self) -> None:
        if self._closed.is_set():
            raise Abandoned

    def remove(self, index: int, *, gently: bool = False) -> None:
        with self._lock:
            player = self._players.pop(index, None)
        if player:
            player.close(gently=gently)

    def close(self, *, gently: bool = False) -> None:
        """May be called from any thread."""
        self._closed.set()
        for index in range(len(self._match.entrants)):
            self.remove(index, gently=gently)
