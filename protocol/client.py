"""The other end of the protocol: drives any UCI engine, in any game that it declares."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from types import TracebackType
from typing import NamedTuple, Self

from .process import EngineFault, EngineSilent, Process

_OPTION = re.compile(r"option name (.+?) type \S+(.*)")
_SCORE = re.compile(r" score (cp|mate) ([+-]?[0-9]{1,9})\b")
_FIELD = re.compile(r" (depth|nodes|multipv) ([0-9]{1,18})\b")
ERROR = "info string error: "


class Score(NamedTuple):
    """From the mover's side. `kind` is `cp` or `mate`."""

    kind: str
    value: int


class Answer(NamedTuple):
    move: str
    score: Score | None = None
    depth: int = 0
    nodes: int = 0


def own_command() -> list[str]:
    """The command that runs this program, installed or frozen."""
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "heterodox"]


class Client:
    """Every method raises `EngineFault` if the engine dies, floods, or is silent for `patience` seconds."""

    def __init__(self, command: Sequence[str], folder: str | None = None, patience: float = 10.0) -> None:
        self._process, self._patience = Process(command, folder), patience
        self.name = ""
        self.options: dict[str, list[str]] = {}
        """Each option's name in lower case, with its choices if it has any."""
        try:
            for line in self.ask("uci", "uciok"):
                if line.startswith("id name "):
                    self.name = line.removeprefix("id name ")
                elif found := _OPTION.fullmatch(line):
                    self.options[found[1].lower()] = found[2].split(" var ")[1:]
        except BaseException:
            self._process.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self.close(gently=kind is None)

    def close(self, *, gently: bool = True) -> None:
        self._process.send("quit")
        self._process.close(gently=gently)

    def send(self, command: str) -> None:
        if "\n" in command or "\r" in command:
            raise EngineFault("can't be sent text with a line break in it")
        self._process.send(command)

    def poll(self, seconds: float) -> str | None:
        """The next line, or None if there is none within the time."""
        try:
            return self._process.receive(time.monotonic() + seconds)
        except EngineSilent:
            return None

    def ask(self, command: str, last_word: str, seconds: float | None = None) -> Iterator[str]:
        """Send a command, and yield the lines up to and including the one that starts with `last_word`."""
        deadline = time.monotonic() + (self._patience if seconds is None else seconds)
        self.send(command)
        while True:
            words = self._process.receive(deadline).split()
            yield " ".join(words)
            if words[:1] == [last_word]:
                return

    def set_option(self, name: str, value: object) -> None:
        self.send(f"setoption name {name}" + (f" value {value}" if value != "" else ""))

    def synchronize(self) -> list[str]:
        """Wait until the engine has dealt with all that it was sent, and return the errors that it reports."""
        return [line.removeprefix(ERROR) for line in self.ask("isready", "readyok") if line.startswith(ERROR)]

    def set_position(self, start: str | None, moves: Sequence[str]) -> None:
        self.send(
            " ".join(["position", f"fen {start}" if start else "startpos", *(["moves", *moves] if moves else [])])
        )

    def go(self, limits: str, seconds: float | None = None) -> Answer:
        score, numbers = None, dict[str, int]()
        for line in self.ask(f"go {limits}", "bestmove", seconds):
            if line.startswith("info ") and not line.startswith("info string"):
                fields = {name: int(value) for name, value in _FIELD.findall(line)}
                if fields.get("multipv", 1) == 1:
                    numbers |= fields
                    if found := _SCORE.search(line):
                        score = Score(found[1], int(found[2]))
        return Answer("".join(line.split()[1:2]), score, numbers.get("depth", 0), numbers.get("nodes", 0))
