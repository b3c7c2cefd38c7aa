"""Engines as the referee sees them, whichever protocol they speak."""

import shutil
from typing import NamedTuple, Protocol

import chess

from heterodox.protocol.client import Answer, Client, own_command
from heterodox.protocol.process import EngineFault
from heterodox.variants import new_game
from heterodox.variants.errors import quote
from heterodox.variants.registry import DEFAULT, find_variant

from .settings import Entrant, Match

_STOP_SECONDS = 1.0


class ClockFace(NamedTuple):
    left: float
    increment: float
    turns_to_go: int


class Question(NamedTuple):
    """All that an engine is told before a turn. `clocks` has Black's, then White's."""

    start: str
    moves: list[str]
    mover: chess.Color
    clocks: tuple[ClockFace | None, ClockFace | None]


class Resigned(Exception):
    """The engine gives up, which CECP allows."""


class IllegalMove(Exception):
    """python-chess has refused a move before the referee could see it."""


class Player(Protocol):
    """Making one starts its engine. Every method but `close` may raise `EngineFault`."""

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


class UciPlayer:
    def __init__(self, entrant: Entrant, match: Match) -> None:
        self._limits = entrant.limits
        self._usual_start = new_game(match.variant, None, **match.settings).position()
        self._client = Client(command_of(entrant), entrant.folder)
        try:
            self._configure(entrant, match)
        except BaseException:
            self._client.close(gently=False)
            raise

    def _configure(self, entrant: Entrant, match: Match) -> None:
        client, variant = self._client, find_variant(match.variant)
        if variant.name in (choice.lower() for choice in client.options.get("uci_variant", [])):
            client.set_option("UCI_Variant", variant.name)
        elif variant is not DEFAULT:
            raise EngineFault(f"does not list {variant.name} under UCI_Variant")
        options = [
            (setting.name, str(match.settings[setting.keyword]))
            for setting in variant.settings
            if setting.name.lower() in client.options or match.settings[setting.keyword] != setting.default
        ]
        for name, value in (*options, *entrant.options):
            if name.lower() not in client.options:
                raise EngineFault(f"has no option {quote(name)}")
            client.set_option(name, value)
        if errors := client.synchronize():
            raise EngineFault(f"refuses its options: {errors[0]}")

    def new_game(self) -> None:
        self._client.send("ucinewgame")
        self._client.synchronize()

    def think(self, question: Question, seconds: float) -> Answer:
        limits, words = self._limits, []
        if own := question.clocks[question.mover]:
            for letter, color in (("w", chess.WHITE), ("b", chess.BLACK)):
                face = question.clocks[color] or own
                words.append(f"{letter}time {max(1, int(face.left * 1000))}")
                words += [f"{letter}inc {round(face.increment * 1000)}"] if face.increment else []
            words += [f"movestogo {own.turns_to_go}"] if own.turns_to_go else []
        given = {"movetime": max(1, round(limits.move_time * 1000)) if limits.move_time else 0}
        given |= {"nodes": limits.nodes, "depth": limits.depth}
        words += (f"{name} {value}" for name, value in given.items() if value)
        self._client.set_position(None if question.start == self._usual_start else question.start, question.moves)
        return self._client.go(" ".join(words), seconds)

    def is_alive(self) -> bool:
        try:
            list(self._client.ask("stop", "bestmove", _STOP_SECONDS))
        except EngineFault:
            return False
        return True

    def close(self, *, gently: bool) -> None:
        self._client.close(gently=gently)


def start_player(entrant: Entrant, match: Match) -> Player:
    if entrant.protocol == "xboard":
        from .cecp_player import CecpPlayer  # python-chess's engine module is slow to import

        return CecpPlayer(entrant)
    return UciPlayer(entrant, match)
