"""The digests that are stored with each game, so that a match is resumed only as it was begun.

They are part of the stored format: the same settings must give the same digests in every later release. So a setting
that a release adds goes into a part of its own, which is left out while the setting has its default.
"""

import functools
import hashlib
import json

from ..openings.book import Book
from ..schedule import Schedule, round_robin
from ..settings import EngineConfig, Match

RULES_PART = "rules"

_LONGEST_EXTENDED = 2_000_000
"""A digest doesn't tell the length that it was made from, so lengths are tried one by one, up to this."""


class OtherSettings(Exception):
    def __init__(self, parts: list[str]) -> None:
        super().__init__(", ".join(parts))
        self.parts = parts
        """Those that differ."""


class Fingerprint:
    def __init__(self, match: Match, book: Book) -> None:
        self._match, self._book = match, book
        self._sprt = json.dumps(match.sprt and match.sprt[:4])
        self._parts = {
            "game": _digest([match.spec.name, match.spec.setting_values(), match.event]),
            "engines": _digest([[e.name, e.command, e.folder, e.protocol, sorted(e.options)] for e in match.entrants]),
            "limits": _digest([[e.limits.clock, *map(float, e.limits[1:5])] for e in match.entrants]),
            "openings": self._openings(book.digest),
            "length": self._length(match.games_each),
            "adjudication": _digest([match.max_moves, match.resignation, match.draw]),
        } | {name: _digest(part) for name, part in _added_parts(match, book).items()}
        self._lengths: dict[str, int] = {}

    def __str__(self) -> str:
        return " ".join(f"{name}={digest}" for name, digest in self._parts.items())

    def planned_length(self, stored: str) -> int:
        """The `games_each` of the run that stored this. Raises `OtherSettings` unless this run can go on with it."""
        if stored not in self._lengths:
            self._lengths[stored] = self._compare(stored)
        return self._lengths[stored]

    def has_openings_of(self, stored: str) -> bool:
        return f"openings={self._parts['openings']}" in stored.split()

    def _compare(self, stored: str) -> int:
        parts = {name: digest for name, _, digest in (part.partition("=") for part in stored.split())}
        changed = [name for name in self._parts | parts if parts.get(name) != self._parts.get(name)]
        length = self._match.games_each
        if "length" in changed and (shorter := self._shorter_length(parts.get("length"))):
            length = shorter
            changed.remove("length")
        if "book" not in parts and set(changed) <= {"openings", "book"} and changed:
            changed = [] if parts.get("openings") == self._first_format_openings else ["openings"]
        if changed:
            raise OtherSettings(changed)
        return length

    def _shorter_length(self, digest: str | None) -> int | None:
        lengths = range(1, min(self._match.games_each, _LONGEST_EXTENDED + 1))
        return next((length for length in lengths if self._length(length) == digest), None)

    def _length(self, games_each: int) -> str:
        return _digest_of_json(f"[{games_each}, {self._sprt}]")

    @functools.cached_property
    def _first_format_openings(self) -> str:
        return self._openings(self._book.first_format_digest())

    def _openings(self, book: str) -> str:
        source = self._match.openings
        return _digest([self._match.seed, book, source.shuffled, source.turns, source.first])


def _added_parts(match: Match, book: Book) -> dict[str, object]:
    parts: dict[str, object] = {}
    if base := match.spec.base:
        parts[RULES_PART] = [base.name, match.spec.start, match.spec.rules.changes_from(base.rules)]
    if book.is_large:
        parts["book"] = book.digest
    if match.schedule != Schedule(round_robin(len(match.entrants))):
        parts["schedule"] = match.schedule
    if any(entrant.config != EngineConfig() for entrant in match.entrants):
        parts["habits"] = [entrant.config for entrant in match.entrants]
    if match.sprt and (match.sprt.model, match.counts_pairs) != ("logistic", True):
        parts["sprt"] = [match.sprt.model, match.counts_pairs]
    return parts


def _digest(part: object) -> str:
    return _digest_of_json(json.dumps(part, sort_keys=True))


def _digest_of_json(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
