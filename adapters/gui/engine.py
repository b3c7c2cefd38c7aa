"""One daemon, driven through the public protocol. It answers queries while it searches."""

import json
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from heterodox.protocol.client import ERROR, Client
from heterodox.protocol.process import EngineFault, EngineSilent

from .messages import GameSoFar, Message, Refusal

PATIENCE_SECONDS = 15.0
FULL_SKILL = 20

_INFO = re.compile(r"info depth (\d+) .*?multipv (\d+) score (cp|mate) (-?\d+) .*?pv((?: \S+)*)")
_MOVES_IN_A_PREVIEW = 500  # which keeps the answer below the protocol's longest line
_POLL_SECONDS = 0.1
_PULSE_SECONDS = 1.0


class Line(NamedTuple):
    depth: int
    kind: str
    """`cp` or `mate`."""
    score: int
    turns: list[str]


@dataclass
class Search:
    deadline: float
    lines: dict[int, Line] = field(default_factory=dict)
    has_news: bool = False
    best: str | None = None


class Engine:
    """Every method raises `EngineFault` if the daemon dies or hangs, and `Refusal` if it reports an error."""

    def __init__(self, command: Sequence[str], patience: float, dismissed: threading.Event) -> None:
        """Once `dismissed` is set, nothing waits for the daemon any longer."""
        self._client, self._patience, self._dismissed = Client(command, patience=patience), patience, dismissed
        self._game: GameSoFar | None = None
        self._skill = FULL_SKILL
        self._last_answer = 0.0
        self.search: Search | None = None
        """The latest search, which runs until it has a `best`."""

    @property
    def variants(self) -> list[str]:
        return self._client.options.get("uci_variant", [])

    def close(self) -> None:
        self._client.close(gently=False)

    def set_game(self, game: GameSoFar) -> None:
        """A search goes on only if the game is the same."""
        if game == self._game:
            return
        self.stop()
        self._game = None
        self._client.set_option("UCI_Variant", game.variant.name)
        for setting in game.variant.settings:
            self._client.set_option(setting.name, game.settings[setting.keyword])
        self._client.set_position(game.start, game.moves)
        self._synchronize()
        self._game = game

    def query(self, *words: str) -> Message:
        self._client.send(" ".join(words))
        try:
            (answer,) = (json.loads(line) for line in self._synchronize() if line.startswith("{"))
        except ValueError:
            raise EngineFault(f"doesn't answer the command {words[0]} as heterodox does") from None
        return dict(answer)

    def describe_moves(self, game: GameSoFar) -> tuple[list[Message], Message]:
        """Each move of a game, and its last position."""
        line: list[Message] = []
        for done in range(0, len(game.moves) or 1, _MOVES_IN_A_PREVIEW):
            self.set_game(game._replace(moves=game.moves[:done]))
            last = self.query("preview", *game.moves[done : done + _MOVES_IN_A_PREVIEW])
            line += last["line"]
        return line, last

    def go(self, milliseconds: int, *, skill: int, lines: int, variety: int) -> None:
        self.stop()
        if skill < self._skill:  # a weak player must not draw on what a strong search has stored
            self._client.send("ucinewgame")
        self._skill = skill
        for name, value in {"Skill Level": skill, "MultiPV": lines, "Variety": variety}.items():
            self._client.set_option(name, value)
        self._synchronize()
        self._client.send(f"go movetime {milliseconds}")
        self.search = Search(time.monotonic() + milliseconds / 1000 + self._patience)

    def stop(self) -> None:
        """End the search, and forget it."""
        if self.search and self.search.best is None:
            self._client.send("stop")
            deadline = time.monotonic() + self._patience
            while self.search.best is None:
                self._receive(deadline)
        self.search = None

    def listen(self) -> None:
        """Take in what the daemon has said by itself, and see that it is still alive."""
        while line := self._client.poll(0.001):
            self._note(line)
        if self.search and self.search.best is None:
            if time.monotonic() > self.search.deadline:
                raise EngineSilent("did not move in time")
            if time.monotonic() > self._last_answer + _PULSE_SECONDS:
                self._synchronize()

    def _synchronize(self) -> list[str]:
        self._client.send("isready")
        deadline, lines = time.monotonic() + self._patience, []
        while (line := self._receive(deadline)) != "readyok":
            lines.append(line)
        self._last_answer = time.monotonic()
        if error := next((line for line in lines if line.startswith(ERROR)), None):
            raise Refusal(error.removeprefix(ERROR))
        return lines

    def _receive(self, deadline: float) -> str:
        while not self._dismissed.is_set() and time.monotonic() < deadline:
            if line := self._client.poll(_POLL_SECONDS):
                self._note(line)
                return line
        raise EngineSilent("did not answer in time")

    def _note(self, line: str) -> None:
        if self.search is None:
            return
        if line.startswith("bestmove "):
            self.search.best = "".join(line.split()[1:2])
        elif found := _INFO.fullmatch(line):
            self.search.lines[int(found[2])] = Line(int(found[1]), found[3], int(found[4]), found[5].split())
            self.search.has_news = True


def check_engine(command: Sequence[str]) -> list[str]:
    """The games that an engine offers. Raises `EngineFault` unless it can serve the board."""
    engine = Engine(command, PATIENCE_SECONDS, threading.Event())
    try:
        engine.query("next")
    except Refusal as refusal:
        raise EngineFault(f"refuses the command next: {refusal}") from None
    finally:
        engine.close()
    return engine.variants
