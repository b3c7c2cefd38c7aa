"""An engine that takes a `Game` and answers with checked turns. `heterodox.client` makes it public."""

import math
import os
import warnings
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import monotonic
from types import TracebackType
from typing import Any, Self

from heterodox.variants import Game, MoveError, RulesError, new_game
from heterodox.variants.errors import quote
from heterodox.variants.spec import GameSpec

from . import searches
from .client import PATIENCE_SECONDS, Client, own_command, warnings_in
from .errors import EngineFault, EngineSilent, EngineUnsuited
from .process import split_command
from .scores import Score
from .searches import Answer, SearchLimits
from .solutions import Problem, Solution

DEFAULT_SECONDS = 1.0

_MULTI_PV = "MultiPV"
_ANALYSE_MODE = "UCI_AnalyseMode"
_EVAL_FILE = "EvalFile"
_OWN_NAME = "heterodox"
_CALLER_OF_PLAY = 3

Options = Mapping[str, str | int | bool | None]


@dataclass(frozen=True)
class Line:
    """How the engine expects the game to go on."""

    turns: tuple[str, ...]
    """One or more, as move strings. Each is legal and whole."""
    score: Score | None
    """For the side to move. None if the engine gave none; heterodox always gives one."""
    depth: int
    nodes: int = field(default=0, compare=False)
    """Of the whole search."""

    @property
    def turn(self) -> str:
        return self.turns[0]


class Engine:
    """A running UCI engine, for one thread at a time. Every method but `close` may raise an `EngineError`."""

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str] | None = None,
        *,
        options: Options | None = None,
        timeout: float = PATIENCE_SECONDS,
    ) -> None:
        """Start heterodox, or `command`. An engine that owes an answer for `timeout` seconds is given up."""
        self._timeout = _positive_seconds("timeout", timeout)
        self._client = Client(_words(command), patience=timeout)
        self._close = weakref.finalize(self, self._client.close)
        self._spec: GameSpec | None = None
        self._analyse_mode = "false"  # as the user has set it, which holds for `play`
        self._network_is_new = False
        self._warnings: list[str] = []
        """What the engine said of the last game that it was sent."""
        try:
            self.configure(options or {})
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        self._close()

    @property
    def name(self) -> str:
        return self._client.name

    def configure(self, options: Options) -> None:
        """Set UCI options. None presses a button."""
        self._client.stop()
        self._spec = None  # the options may have chosen another game
        self._network_is_new |= _EVAL_FILE.lower() in map(str.lower, options)
        self._client.configure((name, _option_text(value)) for name, value in options.items())
        for name, value in options.items():
            if name.lower() == _ANALYSE_MODE.lower():
                self._analyse_mode = _option_text(value)

    def forget(self) -> None:
        """Drop what earlier searches learned, so that the next one doesn't depend on them."""
        self._client.stop()
        self._client.new_game()

    def play(
        self, game: Game[Any], *, nodes: int | None = None, time: float | None = None, depth: int | None = None
    ) -> Line:
        """The line that begins with the engine's choice. The search ends at the first limit, or else after a second."""
        answer = self._search(game, _limits(nodes, time, depth), 1, is_analysis=False)
        return _chosen_line(game, answer)

    def analyse(
        self,
        game: Game[Any],
        *,
        nodes: int | None = None,
        time: float | None = None,
        depth: int | None = None,
        lines: int = 1,
    ) -> list[Line]:
        """From one to `lines` lines with different first turns, best first. No option weakens the search."""
        answer = self._search(game, _limits(nodes, time, depth), _positive_count("lines", lines), is_analysis=True)
        found: dict[str, Line] = {}
        for line in answer.lines[:lines]:
            if turns := _legal_beginning(game, line.turns):
                found.setdefault(turns[0], Line(turns, _score(line), line.depth, answer.nodes))
        return list(found.values()) or [_chosen_line(game, answer)]

    def solve(
        self,
        game: Game[Any],
        turns: int,
        *,
        all: bool = False,
        shortest: bool = False,
        tree: bool = False,
        nodes: int | None = None,
        time: float | None = None,
    ) -> Solution:
        """Prove or rule out a win within `turns`, as `heterodox solve` does. Without a limit it may take any time."""
        problem = Problem(
            _positive_count("turns", turns),
            all,
            shortest,
            tree,
            nodes=0 if nodes is None else _positive_count("nodes", nodes),
            move_time=0 if time is None else _positive_seconds("time", time),
        )
        if not self.name.startswith(_OWN_NAME):  # another engine would ignore the command, and seem to hang
            raise EngineUnsuited(f"can't solve, as only {_OWN_NAME} can")
        self._set_up(game)
        return self._client.solve(problem)

    def _search(self, game: Game[Any], limits: SearchLimits, lines: int, *, is_analysis: bool) -> Answer:
        if game.any_turn() is None:
            raise RulesError("the game is over, so there is nothing to search")
        self._set_up(game)
        if lines > 1 or _MULTI_PV.lower() in self._client.options:
            self._client.configure([(_MULTI_PV, lines)])
        if _ANALYSE_MODE.lower() in self._client.options:
            self._client.set_option(_ANALYSE_MODE, "true" if is_analysis else self._analyse_mode)
        self._client.start_search(limits)
        answer = self._wait(limits.move_time)
        remarks = [remark for remark in (*answer.errors, *self._warnings) if remark.startswith(_EVAL_FILE)]
        if remarks and self._network_is_new:  # it may be meant for a later game, or be the wrong file
            warnings.warn(remarks[0], RuntimeWarning, stacklevel=_CALLER_OF_PLAY)
        self._network_is_new = False
        return answer

    def _set_up(self, game: Game[Any]) -> None:
        """All of the game's moves are sent, so that the engine knows which positions would repeat."""
        game.check_limits()
        self._client.stop()  # after a KeyboardInterrupt, the last search is still running
        if game.spec != self._spec:
            self._spec = None
            self._client.set_game(game.spec)
            self._client.new_game()
            self._spec = game.spec
        start, moves = game.history()
        is_usual = start == new_game(game.spec).position()
        self._client.set_position(None if is_usual else start, moves)
        self._warnings = warnings_in(self._client.synchronize("the position"))

    def _wait(self, seconds: float | None) -> Answer:
        """A search without a time limit may take any time, but the engine must show that it is alive."""
        deadline = monotonic() + (seconds or math.inf) + self._timeout
        while True:
            try:
                return self._client.wait(min(self._timeout, deadline - monotonic()))
            except EngineSilent:
                if monotonic() >= deadline:
                    raise
            list(self._client.ask("isready", "readyok"))  # an error that didn't end the search comes with its answer


def _words(command: str | os.PathLike[str] | Sequence[str] | None) -> list[str]:
    if command is None:
        return own_command()
    if isinstance(command, os.PathLike):
        return [os.fspath(command)]
    words = split_command(command) if isinstance(command, str) else list(command)
    if not words:
        raise ValueError("the command is empty")
    return words


def _option_text(value: str | int | bool | None) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def _limits(nodes: int | None, seconds: float | None, depth: int | None) -> SearchLimits:
    if nodes is None and seconds is None and depth is None:
        seconds = DEFAULT_SECONDS
    return SearchLimits(
        nodes=0 if nodes is None else _positive_count("nodes", nodes),
        depth=0 if depth is None else _positive_count("depth", depth),
        move_time=None if seconds is None else _positive_seconds("time", seconds),
    )


def _positive_count(name: str, value: int) -> int:
    if not 1 <= value < math.inf or value != int(value):
        raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}")
    return int(value)


def _positive_seconds(name: str, value: float) -> float:
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be a positive number of seconds, not {value!r}")
    return value


def _chosen_line(game: Game[Any], answer: Answer) -> Line:
    """A weakened engine may choose a turn that begins none of its lines. Then the best line gives the score."""
    if answer.turn is None:
        raise EngineFault("gave no move, though there is one")
    try:
        turn = game.turn_text(answer.turn)
    except MoveError as error:
        raise EngineFault(f"chose {quote(answer.turn)}, which the rules refuse: {error}") from None
    for line in answer.lines:
        turns = _legal_beginning(game, line.turns)
        if turns[:1] == (turn,):
            return Line(turns, _score(line), line.depth, answer.nodes)
    return Line((turn,), _score(answer.lines[0]) if answer.lines else None, answer.depth, answer.nodes)


def _legal_beginning(game: Game[Any], turns: Sequence[str]) -> tuple[str, ...]:
    """Some engines read their lines from the table, so the end of one may be nonsense."""
    game, legal = game.fork(), []
    for turn in turns:
        try:
            legal.append(game.push_turn(turn))
        except MoveError:
            break
    return tuple(legal)


def _score(line: searches.Line) -> Score | None:
    if line.score is None:
        return None
    return Score(mate=line.score.value) if line.score.kind == "mate" else Score(cp=line.score.value)
