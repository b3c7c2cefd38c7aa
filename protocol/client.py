"""The other end of the protocol: drives any UCI or UGI engine, in any game that it declares."""

import json
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import TracebackType
from typing import Any, Self

from heterodox.variants.built_in import DEFAULT, find_built_in
from heterodox.variants.errors import quote
from heterodox.variants.spec import GameSpec

from .dialects import UCI, UGI, Dialect
from .errors import EngineExited, EngineFault, EngineRefusal, EngineSilent, EngineUnsuited
from .process import Process, Wiring
from .searches import Answer, Search, SearchLimits
from .solutions import PROGRESS_WORD, RESULT_WORD, Problem, Solution, Solving, solve_command

PATIENCE_SECONDS = 10.0

_OPTION = re.compile(r"option name (.+?) type (\S+)(.*)")
_ERROR = "info string error: "
_WARNING = "info string warning: "
_VARIANT_OPTION = "UCI_Variant"
_PATH_OPTION = "VariantPath"
_CHESS960_OPTION = "UCI_Chess960"
_POLL_SECONDS = 0.001


def own_command() -> list[str]:
    """The command that runs this program, installed or frozen."""
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "heterodox"]


def warnings_in(lines: Iterable[str]) -> list[str]:
    return [line.removeprefix(_WARNING) for line in lines if line.startswith(_WARNING)]


class Client:
    """One thread uses it, and any may close it. Every other method may raise an `EngineFault`.

    UCI doesn't acknowledge commands. So the refusal of one that only sends is raised by the next that waits.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None = None,
        patience: float = PATIENCE_SECONDS,
        dismissed: threading.Event | None = None,
        wiring: Wiring | None = None,
        dialect: Dialect = UCI,
    ) -> None:
        """No wait lasts beyond `patience` seconds unless it is given its own, and none once `dismissed` is set."""
        self._process, self.patience = Process(command, folder, dismissed, wiring), patience
        self._dialect = dialect
        self._search = Search(is_over=True)
        self._solving = Solving(is_over=True)
        self._errors: list[str] = []
        self._buttons: set[str] = set()
        self._has_set_chess960 = False
        self.name = ""
        self.options: dict[str, list[str]] = {}
        """Each option's name in lower case, with its choices if it has any."""
        try:
            self._greet()
        except BaseException:
            self._process.close()
            raise
        self._errors.clear()  # an engine that complains as it starts has refused nothing of ours

    def _greet(self) -> None:
        for line in self.ask(self._dialect.name, f"{self._dialect.name}ok"):
            if line.startswith("id name "):
                self.name = line.removeprefix("id name ")
            elif found := _OPTION.fullmatch(line):
                self.options[found[1].lower()] = found[3].split(" var ")[1:] if found[2] == "combo" else []
                if found[2] == "button":
                    self._buttons.add(found[1].lower())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self.close(gently=kind is None)

    def close(self, *, gently: bool = True) -> None:
        self._process.send("quit")
        self._process.close(gently=gently)

    # Setting up

    @property
    def variants(self) -> list[str]:
        """The games that the engine lists."""
        return [choice.lower() for choice in self.options.get(_VARIANT_OPTION.lower(), [])]

    def set_option(self, name: str, value: object) -> None:
        """A button is pressed by any value but `false`."""
        if name.lower() not in self.options:
            raise EngineUnsuited(f"has no option {quote(name)}")
        is_button = name.lower() in self._buttons
        if not (is_button and value == "false"):
            self.send(f"setoption name {name}" + ("" if is_button or value == "" else f" value {value}"))

    def configure(self, options: Iterable[tuple[str, object]]) -> list[str]:
        """Set the options in order, wait until the engine has taken them, and return its warnings."""
        for name, value in options:
            self.set_option(name, value)
        return warnings_in(self.synchronize("its options"))

    def set_game(self, spec: GameSpec) -> None:
        """An engine that says nothing of the default game, or of a setting, is taken to know the default.

        A game from a variant file is sent whole, so the engine needs no file. One that can't be told must list it.
        UGI has no word for the game, so there an engine that lists none is taken to play this one.
        """
        if spec.base and _PATH_OPTION.lower() in self.options:
            self.set_option(_PATH_OPTION, spec.definition)
            self._greet()
        plays_any = self._dialect is UGI and not self.variants
        by_option = spec == find_built_in("chess960") and spec.name not in self.variants
        if plays_any and _CHESS960_OPTION.lower() not in self.options:
            by_option = False
        if spec.name in self.variants:
            self.set_option(_VARIANT_OPTION, spec.name)
        elif by_option:
            self.set_game(DEFAULT)
        elif spec != DEFAULT and not plays_any:
            untold = ", and can't be told the rules of a variant file" if spec.base else ""
            raise EngineUnsuited(f"does not list {spec.name} under {_VARIANT_OPTION}{untold}")
        if by_option != self._has_set_chess960:
            self.set_option(_CHESS960_OPTION, "true" if by_option else "false")
            self._has_set_chess960 = by_option
        for setting in spec.settings:
            value = spec.setting_values()[setting.keyword]
            if value != setting.default or setting.name.lower() in self.options:
                self.set_option(setting.name, value)

    def new_game(self) -> None:
        self.send(f"{self._dialect.name}newgame")

    def set_position(self, start: str | None, moves: Sequence[str]) -> None:
        origin = f"fen {start}" if start else "startpos"
        self.send(" ".join(["position", origin, *(["moves", *moves] if moves else [])]))

    def synchronize(self, request: str = "a command") -> list[str]:
        """Wait until the engine has dealt with all that it was sent, and return what it said meanwhile.

        Raises `EngineRefusal`, which names `request`, if it has reported an error.
        """
        *lines, _ = self.ask("isready", "readyok")
        if errors := self._take_errors():
            raise EngineRefusal(request, errors[0])
        return lines

    def query(self, command: str, *arguments: str) -> dict[str, Any]:
        """The answer to one of the daemon's commands that print JSON. A search goes on meanwhile."""
        self.send(" ".join([command, *arguments]))
        lines = self.synchronize(f"the command {command}")
        try:
            (answer,) = (json.loads(line) for line in lines if line.startswith("{"))
        except (ValueError, RecursionError):
            raise EngineFault(f"doesn't answer the command {command} as heterodox does") from None
        return dict(answer)

    # Searching

    def go(self, limits: SearchLimits, seconds: float | None = None) -> Answer:
        """Search, and wait for the end. After `EngineSilent` the search is still running."""
        self.start_search(limits)
        return self.wait(seconds)

    def start_search(self, limits: SearchLimits) -> Search:
        """Ends any earlier search. Each later call that reads from the engine brings the new one up to date."""
        self.stop()
        self.send(limits.command(self._dialect))
        self._search = Search()
        return self._search

    def poll(self) -> None:
        """Take in what the engine has said so far."""
        try:
            while True:
                self._receive(time.perf_counter() + _POLL_SECONDS)
        except EngineSilent:
            return

    def stop(self, seconds: float | None = None) -> None:
        """End the search or the solving if one is running, and wait until it has ended."""
        if not (self._search.is_over and self._solving.is_over):
            self.send("stop")
            self._await_bestmove(seconds)

    def wait(self, seconds: float | None = None) -> Answer:
        """The answer of the latest search, once it has ended. Raises `EngineRefusal` if it never began."""
        self._await_bestmove(seconds)
        search = self._search
        if search.refusal is not None:
            raise EngineRefusal("to search", search.refusal)
        return Answer(search.turn, search.lines, search.nodes, tuple(self._take_errors()))

    def _await_bestmove(self, seconds: float | None) -> None:
        deadline = self._deadline(seconds)
        while not (self._search.is_over and self._solving.is_over):
            self._receive(deadline)

    # Solving

    def solve(self, problem: Problem, on_progress: Callable[[Solution], None] | None = None) -> Solution:
        """Wait for the answer for as long as the engine reports progress. Raises `EngineRefusal` if there is none."""
        solving = self.start_solving(problem)
        while not solving.is_over:
            deadline, solving.has_news = self._deadline(None), False
            while not solving.has_news:
                self._receive(deadline)
            if on_progress and solving.known and not solving.is_over:
                on_progress(solving.known)
        errors = self._take_errors()
        if errors or solving.known is None:
            raise EngineRefusal("to solve", errors[0] if errors else "it gives no reason")
        return solving.known

    def start_solving(self, problem: Problem) -> Solving:
        """Like `start_search`, for heterodox's own command `solve`."""
        self.stop()
        self.send(solve_command(problem))
        self._solving = Solving()
        return self._solving

    # Lines

    def send(self, command: str) -> None:
        if "\n" in command or "\r" in command:
            raise EngineUnsuited("can't be sent text with a line break in it")
        self._process.send(command)

    def ask(self, command: str, last_word: str, seconds: float | None = None) -> Iterator[str]:
        """Send a command, and yield the lines up to and including the one that starts with `last_word`."""
        deadline = self._deadline(seconds)
        self.send(command)
        while True:
            words = self._receive(deadline)
            yield " ".join(words)
            if words[:1] == [last_word]:
                return

    def _deadline(self, seconds: float | None) -> float:
        return time.perf_counter() + (self.patience if seconds is None else seconds)

    def _receive(self, deadline: float) -> list[str]:
        """The words of the next line. Every line passes here, so no error and no news of the search is missed."""
        try:
            line = self._process.receive(deadline)
        except EngineExited:
            if self._errors:  # as the daemon does with --strict
                raise EngineExited(f"exited after the error: {self._errors[-1]}") from None
            raise
        words, search = line.split(), self._search
        if line.startswith(_ERROR):
            self._errors.append(line.removeprefix(_ERROR))
        elif words[:1] == ["info"] and not search.is_over:
            search.take_info(words[1:])
        elif words[:1] == ["bestmove"] and not search.is_over:
            search.take_bestmove(words[1:])
            # A game that is over has no move either, but it has a score.
            if search.turn is None and not search.lines and self._errors:
                search.refusal = "; ".join(self._take_errors())  # an earlier command may be the cause
        elif words[:1] in ([PROGRESS_WORD], [RESULT_WORD]) and not self._solving.is_over:
            try:
                self._solving.take(words[0], line.partition(" ")[2])
            except ValueError:
                raise EngineFault("doesn't answer the command solve as heterodox does") from None
        return words

    def _take_errors(self) -> list[str]:
        errors, self._errors = self._errors, []
        return errors
