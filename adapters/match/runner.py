"""Runs a match from its first missing game to its last."""

import contextlib
import sys
from collections import Counter
from collections.abc import Iterator

from .archive import Archive, Stored, first_tags
from .book_file import FileBook
from .display import PlainDisplay, open_display, printable
from .engine_files import MatchFiles
from .fingerprint import Fingerprint
from .journal import Journal
from .openings import Book, ExtendedBook, Opening, RandomBook
from .referee import OPENING_TAG, Assignment, Played
from .schedule import Fixture, Pairing
from .settings import MatchError, Run
from .standings import Standings
from .summary_file import SummaryFile
from .venue import LocalVenue, Venue

_SWITCH_SECONDS = 0.0005


def run_match(run: Run) -> Standings:
    """Raises `MatchError`. However it ends, the finished games are stored and shown, and the engines are ended."""
    # While one game's thread works, another may be timing a move.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with contextlib.closing(Journal(run)) as journal:
        try:
            return _run_match(run, journal)
        except MatchError as error:
            journal.log(f"Error: {error}")
            raise


def _run_match(run: Run, journal: Journal) -> Standings:
    with contextlib.ExitStack() as stack:
        runner = _Runner(run, stack.enter_context(contextlib.closing(_open_book(run, journal))), journal)
        if runner.archive:
            stack.callback(runner.archive.close)
            runner.take_stored_games(runner.archive)

        journal.open()
        venue = _open_venue(run, journal)
        stack.push(lambda kind, *_: venue.close(gently=kind is None))
        runner.files.check_start(venue.check())
        if runner.archive:
            runner.archive.open()
        if runner.summary:
            stack.callback(runner.summary.write, runner.standings)
        runner.play(venue, stack.enter_context(contextlib.closing(open_display(runner.standings, run))))
        return runner.standings


def _open_book(run: Run, journal: Journal) -> Book:
    def warn(message: str) -> None:
        journal.log(f"Warning: {message}")
        print(f"heterodox match: warning: {printable(message)}", file=sys.stderr)

    source = run.match.openings
    if source.file is None:
        return RandomBook(run.match)
    book = FileBook(run.match, source.file, warn)
    if book.holds_games or not source.turns:
        return book
    if run.resume and run.pgn_file and first_tags(run.pgn_file).get(OPENING_TAG) == "0":
        warn("the release that began this match played no random turns after its positions, so it goes on without them")
        return book
    return ExtendedBook(run.match, book, source.turns, warn)


def _open_venue(run: Run, journal: Journal) -> Venue:
    if run.scheduler is None:
        return LocalVenue(run.match, run.concurrency or 1, journal.wire)
    from .cluster import ClusterVenue

    return ClusterVenue(run.match, run.scheduler, run.concurrency)


class _Runner:
    def __init__(self, run: Run, book: Book, journal: Journal) -> None:
        self._run, self._match, self._book, self._journal = run, run.match, book, journal
        self._fingerprint = fingerprint = Fingerprint(run.match, book)
        self.standings = Standings(run.match, book)
        self.files = MatchFiles(run.match, on_cluster=run.scheduler is not None)
        self.summary = SummaryFile(run.json_file, fingerprint, resume=run.resume) if run.json_file else None
        self.archive = Archive(run.pgn_file, run.match, fingerprint, resume=run.resume) if run.pgn_file else None
        self._stored_numbers: set[int] = set()
        self._begun_openings: dict[tuple[int, Pairing], Stored] = {}
        self._running: set[Fixture] = set()
        self._last_opening: tuple[int, Opening] | None = None

    def take_stored_games(self, archive: Archive) -> None:
        uses: Counter[tuple[int, Pairing]] = Counter()
        for stored in archive.stored_games():
            fixture = stored.fixture
            if fixture.number in self._stored_numbers:
                raise MatchError(f"the match file has game {fixture.number} twice")
            self._stored_numbers.add(fixture.number)
            self.standings.add(fixture, stored.result, stored.termination, stored.text)
            self.files.add_stored(stored.files)
            key = fixture.opening, fixture.pairing
            uses[key] += 1
            self._begun_openings[key] = stored
            if uses[key] == self._match.schedule.games_per_opening:
                del self._begun_openings[key], uses[key]

    def play(self, venue: Venue, display: PlainDisplay) -> None:
        fixtures, pause = self._missing_fixtures(), 0.0
        while True:
            for _ in range(venue.capacity() - len(self._running)):
                if fixture := next(fixtures, None):
                    self._running.add(fixture)
                    venue.start(Assignment(fixture, self._opening(fixture), str(self._fingerprint), pause))
            if not self._running:
                return
            if played := venue.wait():
                self._record(played)
                display.game_ended(played)
                pause = self._run.pause
            self._journal.check()

    def _record(self, played: Played) -> None:
        self.files.check_game(played.files)
        if self.archive:
            self.archive.append(played.pgn)
        self._running.remove(played.fixture)
        self.standings.add(played.fixture, played.result, played.termination, played.pgn)
        self._journal.game_ended(played)
        interval = self._run.intervals.summary_file
        if self.summary and interval and self.standings.games % interval == 0:
            self.summary.write(self.standings)

    def _missing_fixtures(self) -> Iterator[Fixture | None]:
        """Once the sequential test has decided, only those that complete a pair.

        None while the engines only repeat their games: one that is still in progress may yet be new.
        """
        last_stored = max(self._stored_numbers, default=0)
        for fixture in self._match.fixtures():
            if fixture.number in self._stored_numbers:
                continue
            begun = self.standings.has_partner(fixture) or any(other.pair == fixture.pair for other in self._running)
            while not begun and self.standings.is_exhausted:
                yield None
            if begun or not self.standings.decision:
                yield fixture
            elif fixture.number > last_stored:
                return

    def _opening(self, fixture: Fixture) -> Opening:
        # Another release may judge random openings differently, so an opening that was begun is taken from the file.
        if stored := self._begun_openings.get((fixture.opening, fixture.pairing)):
            return stored.opening()
        if self._last_opening is None or self._last_opening[0] != fixture.opening:
            self._last_opening = fixture.opening, self._book.opening(fixture.opening)
        return self._last_opening[1]
