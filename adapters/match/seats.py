"""The engines that play one game after another. Each is started when it is needed, and again after a fault."""

import threading

from heterodox.protocol.errors import EngineError

from .player import Player
from .settings import Entrant, Match, MatchError
from .uci_player import UciPlayer


class Abandoned(Exception):
    """The match has stopped, so the game has no result."""


class Seats:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._players: dict[int, Player] = {}
        self._lock = threading.Lock()
        self._closed = False

    def check(self) -> None:
        """Raises `MatchError` unless every engine starts and takes the game and its options."""
        for index, entrant in enumerate(self._match.entrants):
            try:
                self.ready_player(index)
            except EngineError as fault:
                raise MatchError(f"the engine {entrant.name} {fault}") from None

    def ready_player(self, index: int) -> Player:
        """The entrant's engine, ready for a new game. One that has died between games is not blamed."""
        if player := self._players.get(index):
            try:
                player.new_game()
                return player
            except EngineError:
                self.dismiss(index)
        self.require_open()
        player = _start_player(self._match.entrants[index], self._match)
        with self._lock:
            self._players[index] = player
        if self._closed:
            self.close()
        self.require_open()
        player.new_game()
        return player

    def require_open(self) -> None:
        if self._closed:
            raise Abandoned

    def dismiss(self, index: int, *, gently: bool = False) -> None:
        with self._lock:
            player = self._players.pop(index, None)
        if player:
            player.close(gently=gently)

    def close(self, *, gently: bool = False) -> None:
        """May be called from any thread."""
        self._closed = True
        for index in range(len(self._match.entrants)):
            self.dismiss(index, gently=gently)


def _start_player(entrant: Entrant, match: Match) -> Player:
    if entrant.protocol == "xboard":
        from .cecp_player import CecpPlayer  # python-chess's engine module is slow to import

        return CecpPlayer(entrant)
    return UciPlayer(entrant, match)
