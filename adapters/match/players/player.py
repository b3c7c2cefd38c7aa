"""An engine as the referee sees it, whichever protocol it speaks."""

import contextlib
import os
import shutil
import threading
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple, Protocol

import chess

from heterodox.protocol.client import own_command
from heterodox.protocol.errors import EngineError
from heterodox.protocol.searches import Clock, Score

from ..settings import Entrant

STOP_SECONDS = 1.0
"""How long an engine that is late may take to obey an order to stop."""

_LISTENING_SECONDS = 0.05


class MoveRequest(NamedTuple):
    """All that an engine is told before a turn."""

    start: str
    turns: list[list[str]]
    """The moves of each."""
    mover: chess.Color
    clocks: tuple[Clock, Clock] | None
    """Black's, then White's; None if the mover has no clock."""

    @property
    def moves(self) -> list[str]:
        return [move for turn in self.turns for move in turn]


class Reply(NamedTuple):
    turn: str | None
    score: Score | None = None
    depth: int = 0
    ponder_move: str | None = None
    """The opponent's turn that it would ponder on."""
    fields: Mapping[str, list[str]] = MappingProxyType({})
    """The last that it said of each field of UCI's `info`."""


class Resigned(Exception):
    """The engine gives up, which CECP allows."""


class Infraction(Exception):
    """The engine has broken the rules in a way that only its protocol shows. The message completes "White ..."."""


class Player(Protocol):
    """Making one starts its engine. Every method but `close` may raise `EngineError`."""

    is_reusable: bool
    """Whether it can play another game without being started again."""

    def new_game(self) -> None: ...

    def think(self, request: MoveRequest, seconds: float) -> Reply:
        """Raises `EngineSilent` after `seconds`."""

    def ponder(self, expected: MoveRequest) -> None:
        """Begin on the request that will come if the `ponder_move` of its reply is played."""

    def end_game(self) -> None:
        """Stop pondering."""

    def is_alive(self) -> bool:
        """Whether an engine that is late still answers when it is told to stop."""

    def close(self, *, gently: bool) -> None:
        """May be called from another thread, which makes any call in progress fail."""


class PonderReader:
    """Reads from an engine while it ponders. Its lines would otherwise block it, and then be read on its clock."""

    def __init__(self, poll: Callable[[], None]) -> None:
        self._poll, self._is_done = poll, threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        self._is_done.clear()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def _listen(self) -> None:
        with contextlib.suppress(EngineError):  # the fault shows again when the engine is next asked
            while not self._is_done.wait(_LISTENING_SECONDS):
                self._poll()

    def stop(self) -> None:
        if self._thread:
            self._is_done.set()
            self._thread.join()
            self._thread = None


def command_of(entrant: Entrant) -> list[str]:
    """A program is sought in its `dir`, on the path, and then here. If none is `heterodox`, that means this one."""
    program, *arguments = entrant.command
    found = _find(program, entrant.folder) if program else None
    if found is None and program in ("", "heterodox"):
        return [*own_command(), *arguments]
    return [found or program, *arguments]


def _find(program: str, folder: str | None) -> str | None:
    here = os.getcwd()
    if folder is not None and (found := _in_folder(program, os.path.join(here, folder))):
        return found
    if not os.path.dirname(program) and (found := shutil.which(program)):
        return os.path.join(here, found)
    return _in_folder(program, here)


def _in_folder(program: str, folder: str) -> str | None:
    place, name = os.path.split(os.path.join(folder, program))
    names = (name, f"{name}.exe") if os.name == "nt" else (name,)
    paths = (os.path.join(place, name) for name in names)
    return next((path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK)), None)
