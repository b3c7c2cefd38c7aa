"""A file of openings: positions, one a line, or games.

A small one is read and checked whole. A large one is only indexed, and each opening is read when it is needed.
"""

import hashlib
import io
import itertools
import json
import os
import random
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, MutableSequence

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.text.decoding import open_text
from heterodox.adapters.records.text.positions import plain_text, position_in
from heterodox.variants import RulesError, new_game

from ..settings import Match, MatchError
from .level import Opening

LARGEST_BOOK = 1 << 30
CHECKED_CHARACTERS = 100_000
"""About as much as is checked by the rules before the first game. A file that is no longer is small."""

_MOST_BAD_IN_A_ROW = 100
_MOST_TITLE_LINES = 100
_MOST_OUTLINES = 2000
_HASHED_AT_ONCE = 1 << 20

# Each pattern starts at the line break before its line, which is much quicker to search for than `^`.
_CONTENT = re.compile(r"\n(?=[^\S\n]*[^\s#;])")
_TAGS = re.compile(r'\n[ \t]*(?:\[[ \t]*\w+[ \t]+".*\](?:\s*+(?=\[))?)++', re.A)
_FIRST_MOVE = re.compile(r"\n[ \t]*1[. \t]")
_GAMES = re.compile(r"\s*(\[|1\s*[.\s])")
_BOARD = re.compile(r"\n[^\S\n]*([^\s#;]\S*)")
_WIDTHS = bytes(int(chr(code)) if bytes([code]).isdigit() else 1 for code in range(256))


class BadOpening(MatchError):
    """The message names the file and the line."""


class FileBook:
    def __init__(self, match: Match, path: str, warn: Callable[[str], None]) -> None:
        self._match, self._path, self._warn = match, path, warn
        self._text, self._has_misgivings = _read_text(path), False
        self._position_shape = rf"[ \t]*(?:{match.spec.notation.position})[ \t]+[wb]\b"
        self.holds_games = self._looks_like_games() if not match.openings.format else match.openings.format == "pgn"
        self.is_large = len(self._text) > CHECKED_CHARACTERS
        self._openings = [] if self.is_large else list(self._all_openings(counters=True))
        self._starts = self._index() if self.is_large else array("l")
        self._order: MutableSequence[int] = array("l", range(len(self._openings or self._starts)))
        if not self._order:
            raise MatchError(f"{path} holds no opening")
        self.size: int | None = len(self._order)
        self.description = f"the openings in {path}"
        if match.openings.shuffled:
            random.Random(match.seed).shuffle(self._order)
        self.digest = self._digest_of_text() if self.is_large else _digest(self._openings)
        if self.is_large:
            self._check_the_first()
        if self.is_large and not self.holds_games:
            self._check_odd_lines()
            self._check_each_outline()

    def opening(self, index: int) -> Opening:
        """A bad one that is found only now must not end a long match, which couldn't resume with a mended file."""
        entry = self._entry(index)
        if not self.is_large:
            return self._openings[entry]
        for _ in range(_MOST_BAD_IN_A_ROW):
            try:
                return self._read_entry(entry)
            except BadOpening as error:
                self._warn(f"{error}; another opening takes its place")
                entry = random.Random(entry).randrange(len(self._order))
        raise MatchError(f"{self._path} has too many bad openings")

    def first_format_digest(self) -> str:
        return _digest(self._all_openings(counters=False))

    def close(self) -> None:
        """There is nothing to end."""

    def _entry(self, index: int) -> int:
        return self._order[(self._match.openings.first - 1 + index) % len(self._order)]

    def _looks_like_games(self) -> bool:
        """The first line that looks like either decides, since a title may come before games."""
        for found in itertools.islice(_CONTENT.finditer(self._text), _MOST_TITLE_LINES):
            line = self._line_at(found.start())
            if _GAMES.match(line):
                return True
            if re.match(self._position_shape, line):
                break
        return False

    # A large file

    def _index(self) -> "array[int]":
        """Where each opening starts."""
        pattern = _CONTENT
        if self.holds_games:
            pattern = _TAGS if _TAGS.search(self._text) else _FIRST_MOVE
        starts = array("l", map(re.Match.start, pattern.finditer(self._text)))
        if self.holds_games and starts:
            starts[0] = 0  # so that whatever comes before it is read too
        return starts

    def _digest_of_text(self) -> str:
        digest = hashlib.sha256()
        for start in range(0, len(self._text), _HASHED_AT_ONCE):
            digest.update(self._text[start : start + _HASHED_AT_ONCE].encode())
        return digest.hexdigest()

    def _check_the_first(self) -> None:
        for index in range(1 + len(self._starts) * CHECKED_CHARACTERS // len(self._text)):
            self._read_entry(self._entry(index))

    def _check_odd_lines(self) -> None:
        """One quick search finds the lines that don't even look like a position, wherever they are."""
        odd_lines = re.finditer(rf"\n(?!{self._position_shape})(?=[^\S\n]*[^\s#;])", self._text, re.A)
        for found in itertools.islice(odd_lines, _MOST_BAD_IN_A_ROW):
            self._read_position(found.start(), counters=True)

    def _check_each_outline(self) -> None:
        """An outline is a board's size, and its letters but for those that the start has several of.

        So a board with a short row, a missing king or an unknown piece has another outline than any good one.
        """
        start = new_game(self._match.spec).position().split()[0].encode()
        common = b"0123456789" + bytes(code for code in set(start) if start.count(code) > 1)
        seen: set[tuple[int, bytes]] = set()
        for found in _BOARD.finditer(self._text):
            board = found[1].encode()
            outline = sum(board.translate(_WIDTHS)), board.translate(None, common)
            if outline not in seen:
                self._read_position(found.start(), counters=True)
                seen.add(outline)
                if len(seen) == _MOST_OUTLINES:
                    return

    def _read_entry(self, entry: int) -> Opening:
        start = self._starts[entry]
        if not self.holds_games:
            return self._read_position(start, counters=True)
        end = self._starts[entry + 1] if entry + 1 < len(self._starts) else len(self._text)
        openings = list(itertools.islice(self._read_games(start, end, entry + 1), 2))
        if len(openings) != 1:
            cause = "in a large book, either each game has tags, or each begins a line with its first move's number"
            raise BadOpening(f"{self._path}: line {self._line_number(start)}: {cause}")
        return openings[0]

    # Reading. `start` is always the place of the line break before a line.

    def _all_openings(self, *, counters: bool) -> Iterator[Opening]:
        if self.holds_games:
            return self._read_games(0, len(self._text), 1)
        return (self._read_position(found.start(), counters=counters) for found in _CONTENT.finditer(self._text))

    def _line_at(self, start: int) -> str:
        return self._text[start + 1 : self._text.index("\n", start + 1)]

    def _line_number(self, start: int) -> int:
        return self._text.count("\n", 0, start + 1)

    def _read_position(self, start: int, *, counters: bool) -> Opening:
        try:
            position = position_in(self._line_at(start), self._match.spec, counters=counters)
            game = new_game(self._match.spec, position)
            if game.outcome():
                raise RulesError("the game is over already")
        except RulesError as error:
            raise BadOpening(f"{self._path}: line {self._line_number(start)}: {error}") from None
        if game.misgiving and not self._has_misgivings:
            self._has_misgivings = True
            self._warn(f"{self._path}: line {self._line_number(start)}, and perhaps others: {game.misgiving}")
        return Opening(game.position())

    def _read_games(self, start: int, end: int, first_number: int) -> Iterator[Opening]:
        match, lines = self._match, self._text[start + 1 : end].split("\n")
        for count, (record, problems) in enumerate(read_records(lines, match.spec), first_number):
            if record is None or any(problem.fatal for problem in problems):
                line = self._line_number(start) + problems[-1].line - 1
                raise BadOpening(f"{self._path}: {problems[-1]._replace(line=line)}")
            if (record.spec.rules_id, record.spec.rules) != (match.spec.rules_id, match.spec.rules):
                raise BadOpening(f"{self._path}: game {count} is not the game that this match plays")
            turns = itertools.islice(record.turns(), match.openings.turns)
            moves = tuple(ply.text for turn in turns for ply in turn.plies)
            game = record.first_position()
            for text in moves:
                game.push(game.parse_move(text))
            if game.outcome():
                raise BadOpening(f"{self._path}: game {count} is over already; plies=N takes only its first N turns")
            yield Opening(record.start, moves)


def _read_text(path: str) -> str:
    """With a line break before the first line, and after the last."""
    try:
        with io.BufferedReader(io.FileIO(path)) as stream:
            text = open_text(stream).read(LARGEST_BOOK + 1) if os.path.getsize(path) <= LARGEST_BOOK else None
    except OSError as error:
        raise MatchError(f"{path}: {error.strerror}") from None
    if text is None or len(text) > LARGEST_BOOK:
        raise MatchError(f"{path}: a file of openings can be at most 1 GiB")
    return f"\n{plain_text(text)}\n"


def _digest(openings: Iterable[Opening]) -> str:
    return hashlib.sha256(json.dumps(list(openings)).encode()).hexdigest()
