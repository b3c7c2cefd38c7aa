"""Serves one tab of the browser on a thread of its own: its requests, its search, and restarts of its engine."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

from heterodox.protocol.errors import BookError, EngineFault
from heterodox.variants import RulesError

from .. import messages
from ..engine import Engine
from ..library.library import Library
from ..messages import Envelope, Message, Refusal
from ..tools import downloads, editing, exploring, objections, pasting, solving, views
from ..tools.background_job import BackgroundJob
from ..tools.hints import Continuations
from ..tools.opening import find_opening, shuffle
from ..tools.reviewing import review
from ..tools.typed import read_typed
from .desk import Desk

_MOST_WAITING = 256
_OPENING_MOVES, _OPENING_VARIETY = 8, 12  # so that games against the engine differ
_SEARCHING_SECONDS, _IDLE_SECONDS, _NEWS_SECONDS = 0.02, 0.2, 0.2
_MOST_FAULTS, _FAULTS_COUNT_SECONDS = 3, 60


class Tab:
    """Each request has an `id`, and gets one answer with it. Until then a search sends `lines`, a job `news`."""

    def __init__(
        self, command: Sequence[str], patience: float, library: Library, send: Callable[[Message], None]
    ) -> None:
        self._command, self._patience, self._send = command, patience, send
        self._library, self._desk = library, Desk(library)
        self._requests: queue.Queue[Envelope] = queue.Queue(_MOST_WAITING)
        self._closed = threading.Event()
        self._engine: Engine | None = None
        self._faults: list[float] = []
        self._search_id: int | None = None
        self._continuations: Continuations | None = None
        self._last_news = 0.0
        self._jobs: dict[str, BackgroundJob] = {}

    def accept(self, request: Envelope) -> bool:
        """From any thread. False if too many requests are waiting."""
        try:
            self._requests.put_nowait(request)
        except queue.Full:
            return False
        return True

    def close(self) -> None:
        """From any thread. `run` then ends the engine and returns."""
        self._closed.set()

    def run(self) -> None:
        try:
            while not self._closed.is_set():
                wait = _IDLE_SECONDS if self._search_id is None else _SEARCHING_SECONDS
                try:
                    request = self._requests.get(timeout=wait)
                except queue.Empty:
                    pass
                else:
                    self._serve(request)
                self._watch_engine()
                if game := self._desk.news():
                    self._send({"changed": game})
        finally:
            self._drop_engine()
            for job in self._jobs.values():
                job.halt()
                job.join()

    def _serve(self, request: Envelope) -> None:
        try:
            answer = self._answer(request)
        except EngineFault as fault:
            if self._recover(fault):
                return self._serve(request)
            answer = {"error": f"the engine {fault}", "broken": True}
        except (Refusal, RulesError, BookError) as refusal:
            answer = {"error": str(refusal)}
        except Exception as error:  # neither a fault of ours nor a strange engine may cost the game
            answer = {"error": f"the request failed: {error!r}"}
        if answer is not None:
            self._send({"id": request.id} | answer)
        return None

    def _answer(self, envelope: Envelope) -> Message | None:
        request = envelope.request()
        if isinstance(request, messages.LibraryRequest):
            return self._desk.answer(request)
        engine = self._running_engine()
        match request:
            case messages.View():
                return views.view(engine, request)
            case messages.Move():
                return views.move(engine, request)
            case messages.Preview():
                return views.preview(engine, request)
            case messages.Paste():
                return pasting.paste(engine, self._library, request)
            case messages.Typed():
                return read_typed(request)
            case messages.Edit():
                return editing.edit(request)
            case messages.Shuffle():
                return shuffle(request)
            case messages.Why():
                return objections.why(request)
            case messages.Explore():
                return exploring.explore(self._library, request)
            case messages.Svg():
                return downloads.svg(engine, request)
            case messages.Stop():
                self._cancel_search(engine)
                return {}
            case messages.Search():
                self._start_search(engine, request)
                self._search_id = envelope.id
            case messages.Solve():
                self._start_job("solve", envelope.id, partial(solving.solve, request))
            case messages.Finish():
                self._start_job("finish", envelope.id, partial(solving.finish, request))
            case messages.Review():
                self._start_job("review", envelope.id, partial(review, self._library, request))
            case messages.Grow():
                self._start_job("grow", envelope.id, partial(exploring.think_deeper, self._library, request))
            case messages.Opening():
                self._start_job("opening", envelope.id, partial(find_opening, request))
            case messages.Halt():
                if request.job in self._jobs:
                    self._jobs[request.job].halt()
                return {}
        return None

    def _start_job(self, kind: str, request_id: int, work: Callable[[BackgroundJob], Message]) -> None:
        job = BackgroundJob(
            self._command, self._patience, self._closed, lambda said: self._send({"id": request_id} | said)
        )
        job.start(work, after=self._jobs.get(kind))
        self._jobs[kind] = job

    def _cancel_search(self, engine: Engine) -> None:
        engine.stop()
        self._end_search({"cancelled": True})

    def _start_search(self, engine: Engine, request: messages.Search) -> None:
        self._cancel_search(engine)
        game = request.game.checked()
        engine.set_game(game)
        variety = _OPENING_VARIETY if request.playing and len(game.moves) < _OPENING_MOVES else 0
        self._continuations = Continuations(game.played(), request.beginnings) if request.beginnings else None
        moves = self._continuations.moves if self._continuations else ()
        engine.go(request.time, skill=request.skill, lines=request.lines, variety=variety, moves=moves)

    def _watch_engine(self) -> None:
        if self._engine is None:
            return
        try:
            self._engine.listen()
            self._report_search(self._engine)
        except EngineFault as fault:
            self._recover(fault)
        except Exception as error:  # as in `_serve`
            self._end_search({"error": f"the search failed: {error}"})

    def _report_search(self, engine: Engine) -> None:
        search = engine.search
        if search is None or self._search_id is None:
            self._end_search({"cancelled": True})
            return
        best = search.turn
        if search.has_news and (best or time.monotonic() > self._last_news + _NEWS_SECONDS):
            search.has_news, self._last_news = False, time.monotonic()
            lines = [views.show_line(engine, line) for line in search.lines if line.turns]
            self._send({"id": self._search_id, "lines": lines})
        if best is not None:
            best = self._continuations.as_begun(best) if self._continuations else best
            self._end_search(views.show_moves(engine.query("preview", best)["line"]))

    def _end_search(self, answer: Message) -> None:
        if self._search_id is not None:
            self._send({"id": self._search_id} | answer)
            self._search_id = None

    def _running_engine(self) -> Engine:
        self._engine = self._engine or Engine(self._command, self._patience, self._closed)
        return self._engine

    def _drop_engine(self) -> None:
        if self._engine:
            self._engine.close()
            self._engine = None

    def _recover(self, fault: EngineFault) -> bool:
        """Start a new engine, unless they keep failing. Then only the page's next request tries again."""
        self._drop_engine()
        # Each hang takes the whole patience, so the time that counts is that much longer.
        now, memory = time.monotonic(), _FAULTS_COUNT_SECONDS + _MOST_FAULTS * self._patience
        self._faults = [*(earlier for earlier in self._faults if earlier > now - memory), now]
        if self._closed.is_set() or len(self._faults) > _MOST_FAULTS:
            self._end_search({"error": f"the engine {fault}", "broken": True})
            return False
        try:
            self._running_engine()
        except EngineFault as again:
            return self._recover(again)
        self._send({"restarted": str(fault)})
        self._end_search({"cancelled": True})
        return True
