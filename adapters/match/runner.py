"""Runs a match from its first missing game to its last."""

import contextlib
import sys
from collections.abc import Iterator

from .archive import Archive, Stored
from .display import PlainDisplay, open_display
from .openings import Book, Opening, open_book
from .referee import Assignment
from .settings import Fixture, MatchError, Run
from .standings import Standings
from .summary_file import SummaryFile
from .venue import LocalVenue, Venue

_SWITCH_SECONDS = 0.0005


def run_match(run: Run) -> Standings:
    """Raises `MatchError`. However it ends, the finished games are stored and shown, and the engines are ended."""
    # While one game's thread works, another may be timing a move.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with contextlib.ExitStack() as stack:
        book = stack.enter_context(contextlib.closing(open_book(run.match)))
        fingerprint = run.match.fingerprint(book.digest)
        summary = SummaryFile(run.json_file, fingerprint, resume=run.resume) if run.json_file else None
        runner = _Runner(run, book, fingerprint)
        if run.pgn_file is not None:
            archive = Archive(run.pgn_file, run.match, fingerprint, resume=run.resume)
            runner.resume_from(stack.enter_context(contextlib.closing(archive)))

        venue = _open_venue(run)
        stack.push(lambda kind, *_: venue.close(gently=kind is None))
        venue.check()
        if runner.archive:
            runner.archive.open()
        if summary:
            stack.callback(summary.write, runner.standings)
        runner.play(venue, stack.enter_context(contextlib.closing(open_display(runner.standings))))
        return runner.standings


def _open_venue(run: Run) -> Venue:
    if run.scheduler is None:
        return LocalVenue(run.match, run.concurrency or 1)
    from .cluster import ClusterVenue

    return ClusterVenue(run.match, run.scheduler, run.concurrency)


class _Runner:
    def __init__(self, run: Run, book: Book, fingerprint: str) -> None:
        self._match, self._book, self._fingerprint = run.match, book, fingerprint
        self.standings = Standings(run.match)
        self.archive: Archive | None = None
        self._stored_numbers: set[int] = set()
        self._stored_halves: dict[tuple[int, int, int], Stored] = {}
        self._running: set[Fixture] = set()
        self._last_opening: tuple[int, Opening] | None = None

    def resume_from(self, archive: Archive) -> None:
        self.archive = archive
        for stored in archive.stored_games():
            if stored.fixture.number in self._stored_numbers:
                raise MatchError(f"the match file has game {stored.fixture.number} twice")
            self._stored_numbers.add(stored.fixture.number)
            self.standings.add(stored.fixture, stored.result, stored.termination)
            if self._stored_halves.pop(stored.fixture.pair, None) is None:
                self._stored_halves[stored.fixture.pair] = stored

    def play(self, venue: Venue, display: PlainDisplay) -> None:
        assignments = self._assignments()
        while True:
            for _ in range(venue.capacity() - len(self._running)):
                if assignment := next(assignments, None):
                    self._running.add(assignment.fixture)
                    venue.start(assignment)
            if not self._running:
                return
            if played := venue.wait():
                if self.archive:
                    self.archive.append(played.pgn)
                self._running.remove(played.fixture)
                self.standings.add(played.fixture, played.result, played.termination)
                display.game_ended(played)

    def _assignments(self) -> Iterator[Assignment]:
        """The missing games. Once the sequential test has decided, only those that complete a pair."""
        last_stored = max(self._stored_numbers, default=0)
        for fixture in self._match.fixtures():
            if fixture.number in self._stored_numbers:
                continue
            begun = self.standings.has_partner(fixture) or any(other.pair == fixture.pair for other in self._running)
            if begun or not self.standings.decision:
                yield Assignment(fixture, self._opening(fixture), self._fingerprint)
            elif fixture.number > last_stored:
                return

    def _opening(self, fixture: Fixture) -> Opening:
        # Another release may judge random openings differently, so half a pair takes its opening from the file.
        if partner := self._stored_halves.get(fixture.pair):
            return partner.opening()
        if self._last_opening is None or self._last_opening[0] != fixture.opening:
            self._last_opening = fixture.opening, self._book.opening(fixture.opening)
        return self._last_opening[1]
