"""Runs a match from its first missing game to its last."""

import contextlib
import sys
from collections import Counter
from collections.abc import Iterator

from .executor import Executor, LocalExecutor
from .openings.book import Book, ExtendedBook, RandomBook, ShippedBook
from .openings.file_book import FileBook
from .openings.level import Opening
from .players.engine_files import MatchFiles
from .refereeing.game_text import OPENING_TAG, SETTINGS_TAG
from .refereeing.referee import FinishedGame, GameTask
from .results.display import PlainDisplay, open_display, printable
from .results.fingerprint import Fingerprint
from .results.logs import Logs
from .results.pgn_file import PgnFile, StoredGame, first_tags
from .results.standings import Standings
from .results.summary_file import SummaryFile
from .schedule import Pairing, ScheduledGame
from .settings import MatchError, Run

_SWITCH_SECONDS = 0.0005


def run_match(run: Run) -> Standings:
    """Raises `MatchError`. However it ends, the finished games are stored and shown, and the engines are ended."""
    # While one game's thread works, another may be timing a move.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with contextlib.closing(Logs(run)) as logs:
        try:
            return _run_match(run, logs)
        except MatchError as error:
            logs.log(f"Error: {error}")
            raise


def _run_match(run: Run, logs: Logs) -> Standings:
    with contextlib.ExitStack() as stack:
        runner = _Runner(run, stack.enter_context(contextlib.closing(_open_book(run, logs))), logs)
        if runner.pgn_file:
            stack.callback(runner.pgn_file.close)
            runner.take_stored_games(runner.pgn_file)
        if run.json_file:  # only now, since the games tell better why a match can't be resumed
            runner.summary = SummaryFile(run.json_file, runner.fingerprint, resume=run.resume)

        logs.open()
        executor = _open_executor(run, logs)
        stack.push(lambda kind, *_: executor.close(gently=kind is None))
        runner.files.check_start(executor.check())
        if runner.pgn_file:
            runner.pgn_file.open()
        if runner.summary:
            stack.callback(runner.summary.write, runner.standings)
        runner.play(executor, stack.enter_context(contextlib.closing(open_display(runner.standings, run))))
        return runner.standings


def _open_book(run: Run, logs: Logs) -> Book:
    def warn(message: str) -> None:
        logs.log(f"Warning: {message}")
        print(f"heterodox match: warning: {printable(message)}", file=sys.stderr)

    source = run.match.openings
    stored = first_tags(run.pgn_file) if run.resume and run.pgn_file else {}
    if source.file is None:
        random_book = RandomBook(run.match)
        began_at_random = Fingerprint(run.match, random_book).has_openings_of(stored.get(SETTINGS_TAG, ""))
        return ShippedBook(run.match) if source.turns is None and not began_at_random else random_book
    book = FileBook(run.match, source.file, warn)
    if book.holds_games or not source.turns:
        return book
    if stored.get(OPENING_TAG) == "0":
        warn("the release that began this match played no random turns after its positions, so it goes on without them")
        return book
    return ExtendedBook(run.match, book, source.turns, warn)


def _open_executor(run: Run, logs: Logs) -> Executor:
    if run.scheduler is None:
        return LocalExecutor(run.match, run.concurrency or 1, logs.wire)
    from .cluster import ClusterExecutor

    return ClusterExecutor(run.match, run.scheduler, run.concurrency)


class _Runner:
    def __init__(self, run: Run, book: Book, logs: Logs) -> None:
        self._run, self._match, self._book, self._logs = run, run.match, book, logs
        self.fingerprint = fingerprint = Fingerprint(run.match, book)
        self.standings = Standings(run.match, book)
        self.files = MatchFiles(run.match, on_cluster=run.scheduler is not None)
        self.summary: SummaryFile | None = None
        self.pgn_file = PgnFile(run.pgn_file, run.match, fingerprint, resume=run.resume) if run.pgn_file else None
        self._stored_numbers: set[int] = set()
        self._begun_openings: dict[tuple[int, Pairing], StoredGame] = {}
        self._running: set[ScheduledGame] = set()
        self._last_opening: tuple[int, Opening] | None = None

    def take_stored_games(self, pgn_file: PgnFile) -> None:
        uses: Counter[tuple[int, Pairing]] = Counter()
        for stored in pgn_file.stored_games():
            scheduled = stored.scheduled
            if scheduled.number in self._stored_numbers:
                raise MatchError(f"the match file has game {scheduled.number} twice")
            self._stored_numbers.add(scheduled.number)
            self.standings.add(scheduled, stored.result, stored.termination, stored.text)
            self.files.add_stored(stored.files)
            key = scheduled.opening, scheduled.pairing
            uses[key] += 1
            self._begun_openings[key] = stored
            if uses[key] == self._match.schedule.games_per_opening:
                del self._begun_openings[key], uses[key]

    def play(self, executor: Executor, display: PlainDisplay) -> None:
        scheduled_games, pause = self._missing_games(), 0.0
        while True:
            for _ in range(executor.capacity() - len(self._running)):
                if scheduled := next(scheduled_games, None):
                    self._running.add(scheduled)
                    executor.start(GameTask(scheduled, self._opening(scheduled), str(self.fingerprint), pause))
            if not self._running:
                return
            if finished := executor.wait():
                self._record(finished)
                display.game_ended(finished)
                pause = self._run.pause
            self._logs.check()

    def _record(self, finished: FinishedGame) -> None:
        self.files.check_game(finished.files)
        if self.pgn_file:
            self.pgn_file.append(finished.pgn)
        self._running.remove(finished.scheduled)
        self.standings.add(finished.scheduled, finished.result, finished.termination, finished.pgn)
        self._logs.game_ended(finished)
        interval = self._run.intervals.summary_file
        if self.summary and interval and self.standings.games % interval == 0:
            self.summary.write(self.standings)

    def _missing_games(self) -> Iterator[ScheduledGame | None]:
        """Once the sequential test has decided, only those that complete a pair.

        None while the engines only repeat their games: one that is still in progress may yet be new.
        """
        last_stored = max(self._stored_numbers, default=0)
        for scheduled in self._match.scheduled_games():
            if scheduled.number in self._stored_numbers:
                continue
            running_pairs = {other.pair for other in self._running}
            begun = self.standings.has_partner(scheduled) or scheduled.pair in running_pairs
            while not begun and self.standings.is_exhausted:
                yield None
            if begun or not self.standings.decision:
                yield scheduled
            elif scheduled.number > last_stored:
                return

    def _opening(self, scheduled: ScheduledGame) -> Opening:
        # Another release may judge random openings differently, so an opening that was begun is taken from the file.
        if stored := self._begun_openings.get((scheduled.opening, scheduled.pairing)):
            return stored.opening()
        if self._last_opening is None or self._last_opening[0] != scheduled.opening:
            self._last_opening = scheduled.opening, self._book.opening(scheduled.opening)
        return self._last_opening[1]
