"""The PGN file of a match, which is also all that is needed to resume it."""

import contextlib
import os
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.tree.pgn import RULES_TAG, write_tag
from heterodox.adapters.records.tree.record import RESULTS
from heterodox.protocol.files import claim

from ..openings.level import Opening
from ..players.engine_files import Digests, read_digests
from ..refereeing.game_text import FILES_TAG, OPENING_TAG, SETTINGS_TAG, move_words, split_game
from ..schedule import ScheduledGame
from ..settings import Match, MatchError
from .fingerprint import RULES_PART, Fingerprint, OtherSettings

_MOST_DIGITS = 18


class StoredGame(NamedTuple):
    scheduled: ScheduledGame
    result: str
    termination: str
    files: Digests
    text: str

    def opening(self) -> Opening:
        record = next(read_records(self.text.splitlines())).record
        length = _whole_number(record.tags.get(OPENING_TAG, "")) if record else None
        if record is None or length is None or length > len(record.plies):
            raise MatchError(f"game {self.scheduled.number} of the match file can't be read")
        return Opening(record.start, tuple(ply.text for ply in record.plies[:length]))


class PgnFile:
    """Only `open` creates the file, so a match that can't start leaves nothing behind."""

    def __init__(self, path: str, match: Match, fingerprint: Fingerprint, *, resume: bool) -> None:
        self._path, self._match, self._fingerprint = path, match, fingerprint
        self._file: BinaryIO | None = None
        self._exists = os.path.lexists(path)
        if self._exists and not os.path.isfile(path):
            raise MatchError(f"{path} is no regular file, so it can't hold the games of a match")
        if self._exists and not resume:
            raise MatchError(f"{path} exists already; add -resume to go on with its match, or choose another file")

    def open(self) -> None:
        if self._file:
            return
        try:
            self._file = open(self._path, "r+b" if self._exists else "x+b", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise MatchError(f"{self._path}: {error.strerror}") from None
        if not claim(self._file.fileno()):
            raise MatchError(f"another match is writing to {self._path}")

    def stored_games(self) -> Iterator[StoredGame]:
        """The finished games. Once all have passed, a half-written last one is cut off."""
        if not self._exists:
            return
        self.open()
        assert self._file
        whole, ending = 0, b""
        with open(self._file.fileno(), "rb", closefd=False) as source:
            source.seek(0)
            for data, is_last in _games(source):
                text = data.decode("utf-8", "replace").rstrip("\0")
                if stored := self._read_game(text, may_be_cut=is_last):
                    whole, ending = whole + len(data.rstrip(b"\0")), text[-4:].replace("\r", "").encode()
                    yield stored
        with self._writing(whole):
            self._file.truncate(whole)
            if whole and not ending.endswith(b"\n\n"):
                self._file.seek(whole)
                self._file.write(b"\n" if ending.endswith(b"\n") else b"\n\n")

    def _read_game(self, text: str, *, may_be_cut: bool) -> StoredGame | None:
        head, blank, _ = text.replace("\r\n", "\n").partition("\n\n")
        tags, movetext = split_game(text)
        first_tag = write_tag("Event", self._match.event)
        if (
            may_be_cut
            and not blank
            and SETTINGS_TAG not in tags
            and (first_tag.startswith(head) or head.startswith(first_tag))
        ):
            return None
        if SETTINGS_TAG not in tags:
            raise MatchError(f"{self._path} holds something that is no game of a match, so it is left as it is")
        try:
            games_each = self._fingerprint.planned_length(tags[SETTINGS_TAG])
        except OtherSettings as other:
            raise self._other_settings(other, tags) from None
        schedule = self._match.schedule
        result, number = tags.get("Result", ""), tags.get("Round", "")
        ends_well = movetext.split()[-1:] == [result] == move_words(movetext)[-1:]
        is_whole = result in RESULTS and ends_well and movetext.count("{") == movetext.count("}")
        if may_be_cut and not is_whole:
            return None
        if not (is_whole and 1 <= (_whole_number(number) or 0) <= games_each * len(schedule.pairings)):
            raise MatchError(f"the game of round {number or '?'} in {self._path} is damaged")
        scheduled = schedule.renumber(schedule.game(int(number), games_each), self._match.games_each)
        return StoredGame(scheduled, result, tags.get("Termination", ""), read_digests(tags.get(FILES_TAG, "")), text)

    def _other_settings(self, other: OtherSettings, tags: dict[str, str]) -> MatchError:
        name = self._match.spec.name
        if RULES_PART in other.parts and tags.get("Variant") == name:
            return MatchError(
                f"the rules of {name} have changed since {self._path} was begun with {tags.get(RULES_TAG)};"
                " put them back, or begin a new match"
            )
        return MatchError(f"{self._path} was begun with other settings; these differ: {other}")

    def append(self, pgn: str) -> None:
        assert self._file
        data = pgn.encode()
        with self._writing(self._file.seek(0, os.SEEK_END)):
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())

    @contextlib.contextmanager
    def _writing(self, intact: int) -> Iterator[None]:
        assert self._file
        try:
            yield
        except OSError as error:
            with contextlib.suppress(OSError):
                self._file.truncate(intact)
            raise MatchError(f"{self._path}: {error.strerror}; the match can go on with -resume") from None

    def close(self) -> None:
        if self._file:
            self._file.close()


def first_tags(path: str) -> dict[str, str]:
    """Those of the first game in a match's file, if it has one. `PgnFile` says what is wrong with the file."""
    with contextlib.suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as source:
                for data, _ in _games(source):
                    return split_game(data.decode("utf-8", "replace"))[0]
    return {}


def _whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else None


def _games(source: BinaryIO) -> Iterator[tuple[bytes, bool]]:
    """Each game's bytes, and whether it is the last. No line of movetext that we write starts with a bracket."""
    lines: list[bytes] = []
    for line in source:
        if line.startswith(b"[") and lines and not lines[-1].strip():
            yield b"".join(lines), False
            lines = []
        lines.append(line)
    if lines:
        yield b"".join(lines), True
