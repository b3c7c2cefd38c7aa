"""Brings the index up to date with the files. A game keeps its name when it is edited or its file is renamed."""

import uuid
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from .folder import Contents, Folder
from .index import MISSING, Entry, Index, blob
from .splitting import digest_of
from .summaries import Summary, heading_of, summary_of

_FILES_AT_ONCE = 200
_GAMES_AT_ONCE = 20
_TELLING = ("title", "white", "black", "event", "date")
"""The first fields of a heading, which stay the same while a game goes on."""
_UNREAD = "NOT is_read AND location != 'missing'"


class Found(NamedTuple):
    entry: Entry
    contents: Contents

    @property
    def piece(self) -> str:
        return self.contents.pieces[self.entry.place]


def new_name() -> str:
    return str(uuid.uuid4())


class Scanner:
    def __init__(self, folder: Folder, index: Index) -> None:
        self._folder, self._index = folder, index
        self._waiting: list[str] = []

    @property
    def backlog(self) -> int:
        """How many files and games are yet to be read."""
        return len(self._waiting) + int(self._index.value(f"SELECT count(*) FROM games WHERE {_UNREAD}"))

    def scan(self) -> None:
        """Look for files that have changed, and take in the first of them."""
        self.look()
        self.take_in_some()

    def look(self) -> None:
        known, found = self._index.stamps(), self._folder.stamps()
        changed = sorted((name for name in found if found[name] != known.get(name)), key=found.__getitem__)
        # Those that have gone come first, since their games may be among the others.
        self._waiting = [*changed, *(known.keys() - found.keys())]

    def take_in_some(self) -> bool:
        """False if no file was waiting."""
        if not self._waiting:
            return False
        with self._index.writing():
            names, self._waiting = self._waiting[-_FILES_AT_ONCE:], self._waiting[:-_FILES_AT_ONCE]
            for name in reversed(names):
                self.take_in(name)
        return True

    def read_some(self) -> bool:
        """Play through the latest games that are new or have changed. False if there are none."""
        entries = self._index.entries(f"{_UNREAD} ORDER BY changed DESC, place LIMIT {_GAMES_AT_ONCE}")
        if not entries:
            return False
        with self._index.writing():
            games = [found for entry in entries if (found := self.find(entry.name))]
        summaries = [_summary(found) for found in games]
        with self._index.writing():
            for found, summary in zip(games, summaries, strict=True):
                self._index.set_summary(found.entry, summary)
        return True

    def catch_up(self) -> None:
        """So that an answer counts the last moves. A long backlog is left to the background."""
        if self.backlog <= _GAMES_AT_ONCE:
            self.read_some()

    def find(self, name: str) -> Found | None:
        """The game as its file has it now. It runs inside `Index.writing`."""
        if (entry := self._index.entry(name)) is None:
            return None
        contents = self._folder.read(entry.file)
        is_known = contents and contents.stamp == self._index.stamp(entry.file)
        if not (contents and is_known and (entry.location == MISSING or _holds(contents, entry))):
            contents, entry = self.take_in(entry.file), self._index.entry(name)
        return Found(entry, contents) if entry and contents and entry.location != MISSING else None

    def take_in(self, file: str) -> Contents | None:
        """It runs inside `Index.writing`."""
        contents = self._folder.read(file)
        pieces = contents.pieces if contents else []
        digests = [digest_of(piece) for piece in pieces]
        entries = self._index.entries("file = ? ORDER BY location = ?, place", blob(file), MISSING)
        has_new_problem = contents and contents.problem and contents.stamp != self._index.stamp(file)
        matches = self._match(entries, pieces, digests)
        for place, piece in enumerate(pieces):
            entry = matches.get(place)
            name = entry.name if entry else new_name()
            if not entry or (entry.file, entry.place) != (file, place) or entry.location == MISSING:
                self._index.put(name, file, place)
            if contents and (not entry or entry.digest != digests[place] or has_new_problem):
                self._index.set_text(name, digests[place], heading_of(piece), contents.stamp.nanoseconds)
        for entry in set(entries) - set(matches.values()):
            if entry.location != MISSING:
                self._index.set_missing(entry.name)
        self._index.set_stamp(file, contents.stamp if contents else None)
        return contents

    def _match(self, entries: list[Entry], pieces: Sequence[str], digests: list[str]) -> dict[int, Entry]:
        """By place: the game that a piece is. It has the same text, or else heading, or else is next in line."""
        matches: dict[int, Entry] = {}

        def pair(of_entry: Callable[[Entry], Hashable], of_place: Callable[[int], Hashable]) -> None:
            free, taken = defaultdict[Hashable, deque[Entry]](deque), set(matches.values())
            for entry in entries:
                if entry not in taken:
                    free[of_entry(entry)].append(entry)
            for place in range(len(pieces)) if free else ():
                if place not in matches and (alike := free.get(of_place(place))):
                    matches[place] = alike.popleft()

        pair(lambda entry: entry.digest, digests.__getitem__)
        taken = set(matches.values())
        for place in (place for place in range(len(pieces)) if place not in matches):
            moved = self._index.entries("digest = ? AND +location = ?", digests[place], MISSING)
            if entry := next((entry for entry in moved if entry not in taken), None):
                matches[place] = entry
                taken.add(entry)
        pair(self._heading_of, lambda place: heading_of(pieces[place])[: len(_TELLING)])
        present = [entry for entry in entries if entry.location != MISSING] or entries
        left = set(present) - set(matches.values())
        if len(left) == len(pieces) - len(matches):
            pair(lambda entry: entry in left, lambda _: True)
        return matches

    def _heading_of(self, entry: Entry) -> tuple[str, ...]:
        return tuple(self._index.rows(f"SELECT {', '.join(_TELLING)} FROM games WHERE name = ?", entry.name)[0])


def _holds(contents: Contents, entry: Entry) -> bool:
    return entry.place < len(contents.pieces) and digest_of(contents.pieces[entry.place]) == entry.digest


def _summary(found: Found) -> Summary:
    try:
        return Summary(found.contents.problem) if found.contents.problem else summary_of(found.piece)
    except Exception as error:  # one game must not keep the others out of the list
        return Summary(f"it can't be read: {error!r}")
