"""An engine as the referee sees it, whichever protocol it speaks."""

import shutil
from typing import NamedTuple, Protocol

import chess

from heterodox.protocol.client import own_command
from heterodox.protocol.searches import Answer, ClockFace

from .settings import Entrant

STOP_SECONDS = 1.0
"""How long an engine that is late may take to obey an order to stop."""


class Question(NamedTuple):
    """All that an engine is told before a turn."""

    start: str
    moves: list[str]
    mover: chess.Color
    clocks: tuple[ClockFace, ClockFace] | None
    """Black's, then White's; None if the mover has no clock."""


class Resigned(Exception):
    """The engine gives up, which CECP allows."""


class IllegalMove(Exception):
    """python-chess has refused a move before the referee could see it."""


class Player(Protocol):
    """Making one starts its engine. Every method but `close` may raise `EngineError`."""

    def new_game(self) -> None: ...

    def think(self, question: Question, seconds: float) -> Answer:
        """Raises `EngineSilent` after `seconds`."""

    def is_alive(self) -> bool:
        """Whether an engine that is late still answers when it is told to stop."""

    def close(self, *, gently: bool) -> None:
        """May be called from another thread, which makes any call in progress fail."""


def command_of(entrant: Entrant) -> list[str]:
    """`heterodox` means this program when there is none on the path."""
    program, *arguments = entrant.command
    is_own = not program or (program == "heterodox" and not shutil.which(program))
    return [*own_command(), *arguments] if is_own else [*entrant.command]
