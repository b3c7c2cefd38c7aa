"""Searches and perft counts, which run on a thread of their own while the daemon goes on listening."""

import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from heterodox.engine.search import timing
from heterodox.engine.search.control import Control
from heterodox.engine.search.skill import level_of, weakened
from heterodox.engine.values import MAX_DEPTH, Limits, Line, Progress
from heterodox.variants import Game, MoveError
from heterodox.variants.errors import quote

from . import options
from .errors import CommandError
from .searches import SearchLimits
from .session import Session

_CHECKING_SECONDS = 0.005
"""How long the rules may go on checking further lines once the time is up. Many long series could take seconds."""

_MATE_SECONDS = 10.0
"""How long a search for a mate, with no other limit, may run before it makes way."""


class Job(ABC):
    """`run` is called once. The other methods may be called from any thread, before or while it runs."""

    def __init__(self) -> None:
        self._control = Control()

    @abstractmethod
    def run(self) -> None: ...

    def is_unbounded(self) -> bool:
        """Whether it may go on until it is stopped."""
        return False

    def stop(self) -> None:
        self._control.stop()

    def make_way(self) -> None:
        """It is unbounded, and a command is waiting or the input has ended."""
        self.stop()

    def ponderhit(self) -> None:  # noqa: B027 - only a search ponders
        """The opponent has played the move that the search was told to assume."""


class Perft(Job):
    def __init__(
        self, session: Session, depth: int, on_move: Callable[[str, int], None], on_total: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._engine, self._depth, self._on_move, self._on_total = session.engine, depth, on_move, on_total

    def run(self) -> None:
        total = self._engine.perft(self._depth, self._control, self._on_move)
        if total is not None:
            self._on_total(total)


class Listener(NamedTuple):
    on_progress: Callable[[Progress, float], None]
    """Gets the seconds that the search has run, too."""
    on_result: Callable[[list[str]], None]
    """Gets the best line, which is empty if there is no move."""
    on_error: Callable[[str], None]
    on_verdict: Callable[[str], None] = lambda verdict: None
    """Called just before the result of a search for a mate."""


class Search(Job):
    """Reports progress at least once and then exactly one result. The rules check every move that it reports."""

    def __init__(self, session: Session, request: SearchLimits, listener: Listener, since: float) -> None:
        """The search's time counts from `since`, a reading of `time.perf_counter`."""
        super().__init__()
        session.game.check_limits()
        self._engine, self._game = session.engine, session.game.fork()
        self._request, self._listener, self._since = request, listener, since
        self._overhead = session.number(options.MOVE_OVERHEAD) / 1000
        limits = Limits(
            depth=min(request.depth, MAX_DEPTH),
            nodes=request.nodes,
            mate=request.mate,
            lines=session.number(options.MULTI_PV),
            moves=tuple(map(self._beginning, request.moves)),
            noise=session.number(options.VARIETY),
            seed=session.number(options.SEED) or int.from_bytes(os.urandom(8)),
        )
        self._is_analysis = request.is_analysis or bool(session.value(options.ANALYSE_MODE))
        if self._is_analysis or request.mate:
            self._limits = limits._replace(noise=0)
        elif session.value(options.LIMIT_STRENGTH):
            self._limits = weakened(limits, level_of(session.number(options.ELO)))
        else:
            self._limits = weakened(limits, session.number(options.SKILL_LEVEL))
        self._book_line = self._look_up(session)
        self._checked: dict[tuple[str, ...], list[str]] = {}
        self._best: list[str] = []
        self._verdict = "unknown"
        self._pondering = request.ponder
        self._may_answer = threading.Event()
        if not request.ponder:
            self._start_clock(time.perf_counter() - since)

    def _look_up(self, session: Session) -> Line | None:
        """The book serves play. Whoever asks for more than a move gets a search."""
        request, limits = self._request, self._limits
        wants_more = self._is_analysis or request.infinite or request.mate or request.moves
        if session.book is None or wants_more or session.number(options.MULTI_PV) > 1:
            return None
        try:
            return session.book.line(session.game, session.number(options.VARIETY), limits.seed)
        except CommandError as error:
            self._listener.on_error(str(error))
            return None

    def _beginning(self, token: str) -> str:
        """A move, or as many of a series' moves as the token has."""
        game, moves = self._game.fork(), list[str]()
        try:
            for typed in game.split_moves(token) or [token]:
                if game.turn != self._game.turn:
                    raise MoveError(f"the series is over before {quote(typed)}")
                move = game.parse_move(typed)
                moves.append(game.move_text(move))
                game.push(move)
        except MoveError as error:
            raise CommandError(f"illegal move {quote(token)} in searchmoves: {error}") from None
        return ",".join(moves)

    def is_unbounded(self) -> bool:
        return self._pondering or self._request.infinite or not self._request.has_bound()

    def stop(self) -> None:
        super().stop()
        self._may_answer.set()

    def make_way(self) -> None:
        if self._request.mate and not (self._pondering or self._request.infinite):
            left = self._since + _MATE_SECONDS - time.perf_counter()
            self._control.set_deadlines(left, left)
        else:
            self.stop()

    def ponderhit(self) -> None:
        if self._pondering:
            self._pondering = False
            request = self._request
            if not (request.has_bound() or request.infinite or request.mate):
                self.stop()
            self._start_clock(0.0)

    def _start_clock(self, spent: float) -> None:
        request = self._request
        if request.infinite:
            return
        budgets = [] if request.move_time is None else [timing.for_move_time(request.move_time, self._overhead)]
        if request.clock is not None:
            planned = timing.planned_turns(self._engine.clock_turns, self._game.number)
            budgets.append(timing.for_clock(*request.clock, planned, self._overhead))
        if budgets:
            soft, hard, forced = map(min, zip(*budgets, strict=True))
            self._control.set_deadlines(soft - spent, hard - spent, None if self._is_analysis else forced - spent)
        self._may_answer.set()

    def run(self) -> None:
        if next(self._game.legal_moves(), None) is None:
            self._report(Progress([self._final_line()], 0, 0, "none"))
        elif self._book_line:
            self._report(Progress([self._book_line], 0, 0))
        else:
            try:
                self._engine.search(self._limits, self._control, self._report)
            except Exception as error:  # whatever went wrong, the caller is waiting for a move
                self._listener.on_error(f"the search failed: {error!r}")
            if not self._best and (turn := self._game.any_turn()):
                self._report(Progress([Line(0, 0, 0, None, [turn])], 0, 0))
        self._may_answer.wait()
        if self._request.mate:
            self._listener.on_verdict(self._verdict)
        self._listener.on_result(self._best)

    def _final_line(self) -> Line:
        outcome = self._game.outcome()
        return Line(0, 0, 0, 0 if outcome and outcome.winner is not None else None, [])

    def _report(self, progress: Progress) -> None:
        known, self._checked = self._checked, {}
        lines, late = list[Line](), time.perf_counter() + _CHECKING_SECONDS
        for line in progress.lines:
            turns = tuple(line.turns)
            if lines and turns not in known and self._control.expired and time.perf_counter() > late:
                break
            self._checked[turns] = known.get(turns) or _check_turns(self._game.fork(), line.turns)
            lines.append(line._replace(turns=self._checked[turns]))
        self._best, self._verdict = lines[0].turns, progress.verdict or "unknown"
        self._listener.on_progress(progress._replace(lines=lines), time.perf_counter() - self._since)


def _check_turns(game: Game[Any], turns: list[str]) -> list[str]:
    """The turns as the rules write them. Raises `MoveError` unless each is legal and whole."""
    checked: list[str] = []
    for turn in turns:
        if checked and not game.is_within_limits():
            break
        checked.append(game.push_turn(turn))
    return checked
