"""Finds the games in a file, and tells their moves from the titles, diagrams and prose around them.

A line that might hold moves is never dropped silently: it is read, or it gets a warning.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from heterodox.protocol.streams import LONGEST_LINE
from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.errors import quote

from ..problems import Misprint, Problem
from ..tree.pgn import RULES_TAG
from .lexer import Lines, as_comment, tokenize
from .margins import as_notes
from .patterns import MovePatterns
from .raw_game import MOST_TOKENS, RawGame, Sentence
from .rows import Row, cut_between_games
from .tags import leading_tags, tag_value
from .tokens import Kind, Token

# Perhaps a label, then how a position of any game begins, and then the side to move.
_BOARDS = "|".join(dict.fromkeys(spec.notation.position for spec in BUILT_IN))
_POSITION = re.compile(rf"\s*(\w+:? +)?({_BOARDS}) +[wb]\b")
_QUOTING = re.compile(r"(\s*>)+")
_UNDECODED = "a character on this line could not be decoded; name the file's encoding with --encoding"
_IN_DOUBT = "the first moves of this line are played; if it is all a remark, put it in brackets"
_AFTER_THE_END = "moves after the end of the game are skipped, and kept as a comment"


def _first_word(row: Row) -> Token:
    return next(token for token in row.tokens if token.kind is Kind.WORD)


def _as_comments(row: Row) -> list[Token]:
    return [as_comment(token) if token.kind is Kind.VARIATION else token for token in as_notes(row.typed)]


def _prose_warning(move: Token) -> Problem:
    message = f"this line is skipped as prose, with {quote(move.text)} in it, and kept as a comment"
    return Problem(move.line, message, word=move.text)


class Splitter:
    def __init__(self, lines: Iterable[str], patterns_for: Callable[[dict[str, str]], MovePatterns]) -> None:
        """`patterns_for` says what moves look like in a game with certain tags."""
        self._lines, self._patterns_for = Lines(lines), patterns_for
        self._patterns = self._untagged_patterns = patterns_for({})
        self._raw: RawGame | None = None
        self._finished: list[RawGame] = []
        self._waiting = RawGame(0)
        """The comments and warnings that stand before the next game."""
        self._lone_number: list[Token] = []
        self._doubtful: Row | None = None
        """A row that begins a game only if the next moves go on from it."""
        self._position: Token | None = None
        """The last position string since the last moves."""
        self._prose: list[Token] = []
        """Lines of it, as comments. They belong to the open game unless another begins after them."""
        self._last_line = 0
        """The last that belongs to a game."""

    def __iter__(self) -> Iterator[RawGame]:
        while (line := self._lines.take()) is not None:
            try:
                self._read_line(line)
            except Misprint as misprint:
                (self._open() or self._begin()).fail(misprint.problem)
                self._last_line = self._lines.number
            if self._lines.undecoded:
                (self._raw or self._waiting).warn(Problem(self._lines.undecoded, _UNDECODED))
                self._lines.undecoded = 0
            yield from self._finished
            self._finished.clear()
        if self._doubtful and self._doubtful.is_only_moves and not self._raw:  # the file has nothing else
            self._begin_with_doubtful(self._doubtful)
        self._drop_doubtful()
        if self._raw:
            self._raw.add(self._prose + self._waiting.tokens)
            yield self._raw

    def _open(self) -> RawGame | None:
        return self._raw if self._raw and not self._raw.closed else None

    def _begin(self) -> RawGame:
        self._drop_doubtful()
        if self._raw:
            self._finished.append(self._raw)
        self._raw, self._waiting, self._prose = self._waiting, RawGame(0), []
        self._raw.line, self._patterns = self._lines.number, self._untagged_patterns
        return self._raw

    def _read_line(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Misprint(self._lines.number, "a line can be at most 1 MiB long")
        line = self._read_tags(line[quoting.end() :] if (quoting := _QUOTING.match(line)) else line)
        if line.startswith("%"):  # PGN's escape for other programs' data
            return
        if found := _POSITION.match(line):
            self._position = Token(Kind.WORD, line[found.start(2) :], self._lines.number)
            if "." not in line and "moves" not in line[found.end() :]:
                return
        raw = self._open()
        pgn = bool(raw and raw.tags)
        is_comment = raw is None and line.lstrip().startswith(";")
        tokens = tokenize(line, self._lines, pgn=pgn or is_comment, may_span=self._may_span)
        tokens = self._patterns.refine(tokens, pgn=pgn)
        if len(tokens) == 1 and tokens[0].kind is Kind.NUMBER:
            self._lone_number = tokens
        elif tokens:
            if self._patterns.is_move(tokens[0]) or (self._lone_number and tokens[0].kind in (Kind.COMMENT, Kind.GAP)):
                tokens = self._lone_number + tokens
            self._lone_number = []
            for part in cut_between_games(tokens, self._patterns, raw):
                self._read_row(part)

    def _read_tags(self, line: str) -> str:
        """Read the tags that the line starts with, and return the rest."""
        rest = 0
        for name, value, end in leading_tags(line):
            raw = self._raw
            if raw is None or not raw.takes_tag(name):
                raw = self._begin()
            raw.tags[name], rest = value, end
            if not name:
                raw.warn(Problem(self._lines.number, 'a tag must have the form [Name "value"]', fatal=True))
            elif name.lower() in ("variant", RULES_TAG.lower()):
                self._patterns = self._patterns_for(raw.tags)
        return line[rest:]

    def _may_span(self, before: list[Token], opener: str) -> bool:
        raw = self._open()
        if (raw and raw.tags) or (opener == "{" and all(token.kind is not Kind.WORD for token in before)):
            return True
        words = [token for token in self._patterns.refine(before, pgn=True) if token.kind is Kind.WORD]
        if any(token.kind is Kind.RESULT for token in before) or not all(map(self._patterns.is_move, words)):
            return False
        return bool(raw or words)

    def _read_row(self, tokens: list[Token]) -> None:
        if self._raw and self._raw.may_go_on:
            row = Row(tokens, self._patterns, self._raw.last_number)
            if row.is_plainly_moves and row.number == self._raw.last_number + 1:
                self._raw.drop_result()
        raw = self._open()
        row = Row(tokens, self._patterns, raw.last_number if raw else 0)
        if self._doubtful and self._follows(self._doubtful, row, raw):
            raw = self._begin_with_doubtful(self._doubtful)
        if raw and not (raw.has_moves and row.is_move_one and not raw.is_at_move_zero):
            self._continue(raw, row)
        elif row.starts_game() or self._starts_without_move_one(row):
            self._add(self._begin(), row)
        elif row.is_move_one or (row.is_only_moves and row.number is None):
            self._drop_doubtful()
            self._doubtful = row
        else:
            self._read_between_games(row)

    def _begin_with_doubtful(self, first: Row) -> RawGame:
        self._doubtful = None
        raw = self._begin()
        self._add(raw, first)
        return raw

    @staticmethod
    def _follows(first: Row, row: Row, raw: RawGame | None) -> bool:
        if first.number is None:
            return row.number is None and (row.is_only_moves or (row.has_ending and not row.has_words))
        is_next = row.number == first.number + 1 or (row.number == first.number and row.is_blacks)
        return row.begins_with_move and is_next and not (raw and raw.last_number == 1)

    def _starts_without_move_one(self, row: Row) -> bool:
        if row.number is not None:
            return row.is_plainly_moves and not self._raw
        if self._raw and self._raw.failed and self._last_line + 1 >= row.typed[0].line:
            return False  # the rest of that game
        if row.is_only_moves and row.has_ending:
            return True
        return row.is_plainly_moves and sum(map(self._patterns.is_move, row.tokens)) > 1

    def _continue(self, raw: RawGame, row: Row) -> None:
        if row.goes_on(raw):
            self._add(raw, row)
        elif move := row.lost_move():
            self._keep_prose(raw, row, _prose_warning(move))
        elif row.has_prose and (row.number == raw.last_number + 1 or (raw.tags and raw.has_moves)):
            self._keep_prose(
                raw, row, Problem(row.typed[0].line, "this line is skipped as prose, and kept as a comment")
            )
        elif row.has_prose and raw.has_moves and len(self._prose) < MOST_TOKENS:
            self._prose += as_notes(row.typed)

    def _keep_prose(self, raw: RawGame, row: Row, warning: Problem) -> None:
        raw.add(self._prose + _as_comments(row))
        raw.warn(warning)
        self._prose = []

    def _read_between_games(self, row: Row) -> None:
        raw, line = self._raw, row.typed[0].line
        is_notes = all(token.kind in (Kind.COMMENT, Kind.VARIATION) for token in row.typed)
        if raw and raw.failed and line <= self._last_line + 1:
            self._last_line = self._lines.number
        elif raw and (line == self._last_line or (is_notes and line == self._last_line + 1)) and not row.lost_move():
            raw.add(_as_comments(row))
            self._last_line = self._lines.number
        elif is_notes and not row.lost_move():
            self._waiting.add(_as_comments(row))
        elif move := row.lost_move():
            if raw and row.begins_with_move:
                self._keep_prose(raw, row, Problem(line, _AFTER_THE_END, word=move.text))
            else:
                self._keep_prose(self._raw or self._waiting, row, _prose_warning(move))

    def _drop_doubtful(self) -> None:
        if self._doubtful:
            self._keep_prose(self._raw or self._waiting, self._doubtful, _prose_warning(_first_word(self._doubtful)))
        self._doubtful = None

    def _add(self, raw: RawGame, row: Row) -> None:
        if row.has_words:
            self._drop_doubtful()
            if not raw.has_moves and not tag_value(raw.tags, "FEN"):
                raw.position = self._position
            self._position = None
        raw.add(self._prose)
        self._prose = []
        tokens = row.tokens
        if raw.has_moves and row.runs_into_prose:
            places = range(len(raw.tokens), len(raw.tokens) + len(tokens))
            raw.sentences.append(Sentence(places, _as_comments(row), _prose_warning(_first_word(row))))
            if row.is_in_doubt and raw.last_number:
                raw.warn(Problem(tokens[0].line, _IN_DOUBT))
        end = next((place + 1 for place, token in enumerate(tokens) if token.kind is Kind.RESULT), len(tokens))
        raw.problems += row.warnings
        raw.add(tokens[:end] + as_notes(tokens[end:]))
        if move := self._patterns.first_sure_move(tokens[end:]):
            raw.warn(Problem(move.line, _AFTER_THE_END, word=move.text))
        self._last_line = self._lines.number
        if raw.closed:
            self._patterns = self._untagged_patterns
