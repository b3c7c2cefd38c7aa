"""Finds the games in a file, and tells their moves from the titles, diagrams and prose around them.

A line that might hold moves is never dropped silently: it is read, or it gets a warning.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from heterodox.protocol.streams import LONGEST_LINE
from heterodox.variants.errors import quote
from heterodox.variants.registry import REGISTRY

from .draft import Draft
from .lexer import Lines, tokenize
from .margins import as_notes
from .problems import Misprint, Problem
from .rows import Row, cut_between_games
from .shapes import Shapes
from .tags import leading_tags, tag_value
from .tokens import Kind, Token

# Perhaps a label, then how a position of any game begins, and then the side to move.
_BOARDS = "|".join(dict.fromkeys(spec.notation.position for spec in REGISTRY))
_POSITION = re.compile(rf"\s*(\w+:? +)?({_BOARDS}) +[wb]\b")
_QUOTING = re.compile(r"(\s*>)+")
_UNDECODED = "a character on this line could not be decoded; name the file's encoding with --encoding"
_SKIPPED_POSITION = 'this position is skipped; if the game starts from it, write it as a tag: [FEN "..."]'


class Splitter:
    def __init__(self, lines: Iterable[str], shapes_for: Callable[[dict[str, str]], Shapes]) -> None:
        """`shapes_for` says what moves look like in a game with certain tags."""
        self._lines, self._shapes_for = Lines(lines), shapes_for
        self._shapes = self._untagged_shapes = shapes_for({})
        self._draft: Draft | None = None
        self._finished: list[Draft] = []
        self._waiting = Draft(0)
        """The comments and warnings that stand before the next game."""
        self._lone_number: list[Token] = []
        self._doubtful: Row | None = None
        """A row that begins a game only if the next moves go on from it."""
        self._position_line = 0
        """Where a position string has stood since the last moves."""
        self._last_line = 0
        """The last that belongs to a game."""

    def __iter__(self) -> Iterator[Draft]:
        while (line := self._lines.take()) is not None:
            try:
                self._read_line(line)
            except Misprint as misprint:
                (self._open() or self._begin()).fail(misprint.problem)
                self._last_line = self._lines.number
            if self._lines.undecoded:
                (self._draft or self._waiting).warn(Problem(self._lines.undecoded, _UNDECODED))
                self._lines.undecoded = 0
            yield from self._finished
            self._finished.clear()
        self._drop_doubtful()
        if self._draft:
            self._draft.add(self._waiting.tokens)
            yield self._draft

    def _open(self) -> Draft | None:
        return self._draft if self._draft and not self._draft.closed else None

    def _begin(self) -> Draft:
        self._drop_doubtful()
        if self._draft:
            self._finished.append(self._draft)
        self._draft, self._waiting = self._waiting, Draft(0)
        self._draft.line, self._shapes = self._lines.number, self._untagged_shapes
        return self._draft

    def _read_line(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Misprint(self._lines.number, "a line can be at most 1 MiB long")
        line = self._read_tags(line[quoting.end() :] if (quoting := _QUOTING.match(line)) else line)
        if line.startswith("%"):  # PGN's escape for other programs' data
            return
        if found := _POSITION.match(line):
            self._position_line = self._lines.number
            if "." not in line and "moves" not in line[found.end() :]:
                return
        draft = self._open()
        pgn = bool(draft and draft.tags)
        is_comment = draft is None and line.lstrip().startswith(";")
        tokens = tokenize(line, self._lines, pgn=pgn or is_comment, may_span=self._may_span)
        tokens = self._shapes.refine(tokens, pgn=pgn)
        if len(tokens) == 1 and tokens[0].kind is Kind.NUMBER:
            self._lone_number = tokens
        elif tokens:
            if self._shapes.is_move(tokens[0]) or (self._lone_number and tokens[0].kind in (Kind.COMMENT, Kind.GAP)):
                tokens = self._lone_number + tokens
            self._lone_number = []
            for part in cut_between_games(tokens, self._shapes):
                self._read_row(part)

    def _read_tags(self, line: str) -> str:
        """Read the tags that the line starts with, and return the rest."""
        rest = 0
        for name, value, end in leading_tags(line):
            draft = self._draft
            if draft is None or not draft.takes_tag(name):
                draft = self._begin()
            draft.tags[name], rest = value, end
            if not name:
                draft.warn(Problem(self._lines.number, 'a tag must have the form [Name "value"]', fatal=True))
            elif name.lower() == "variant":
                self._shapes = self._shapes_for(draft.tags)
        return line[rest:]

    def _may_span(self, before: list[Token], opener: str) -> bool:
        draft = self._open()
        if (draft and draft.tags) or (opener == "{" and all(token.kind is not Kind.WORD for token in before)):
            return True
        words = [token for token in self._shapes.refine(before, pgn=True) if token.kind is Kind.WORD]
        if any(token.kind is Kind.RESULT for token in before) or not all(map(self._shapes.is_move, words)):
            return False
        return bool(draft or words)

    def _read_row(self, tokens: list[Token]) -> None:
        if self._draft and self._draft.may_go_on:
            row = Row(tokens, self._shapes, self._draft.last_number)
            if row.is_plainly_moves and row.number == self._draft.last_number + 1:
                self._draft.drop_result()
        draft = self._open()
        row = Row(tokens, self._shapes, draft.last_number if draft else 0)
        if self._doubtful and self._follows(self._doubtful, row, draft):
            first, self._doubtful = self._doubtful, None
            draft = self._begin()
            self._add(draft, first)
        if draft and not (draft.has_moves and row.is_move_one):
            self._continue(draft, row)
        elif row.starts_game() or self._starts_without_move_one(row):
            self._add(self._begin(), row)
        elif row.is_move_one or (row.is_only_moves and row.number is None):
            self._drop_doubtful()
            self._doubtful = row
        else:
            self._read_between_games(row)

    @staticmethod
    def _follows(first: Row, row: Row, draft: Draft | None) -> bool:
        if first.number is None:
            return row.is_only_moves and row.number is None
        is_next = row.number == 2 or (row.number == 1 and row.is_blacks)
        return row.begins_with_move and is_next and not (draft and draft.last_number == 1)

    def _starts_without_move_one(self, row: Row) -> bool:
        if row.number is not None:
            return row.is_plainly_moves and not self._draft
        if self._draft and self._draft.failed and self._last_line + 1 >= row.typed[0].line:
            return False  # the rest of that game
        return row.is_plainly_moves and sum(map(self._shapes.is_move, row.tokens)) > 1

    def _continue(self, draft: Draft, row: Row) -> None:
        if row.goes_on(draft):
            self._add(draft, row)
        elif move := row.lost_move():
            self._warn_of_prose(move)
        elif row.has_prose and (row.number == draft.last_number + 1 or (draft.tags and draft.has_moves)):
            draft.warn(Problem(row.typed[0].line, "this line is skipped as prose; put it in brackets to keep it"))

    def _read_between_games(self, row: Row) -> None:
        draft, line = self._draft, row.typed[0].line
        is_notes = all(token.kind in (Kind.COMMENT, Kind.VARIATION) for token in row.typed)
        if draft and draft.failed and line <= self._last_line + 1:
            self._last_line = self._lines.number
        elif draft and (line == self._last_line or (is_notes and line == self._last_line + 1)) and not row.lost_move():
            draft.add(as_notes(row.typed))
            self._last_line = self._lines.number
        elif is_notes and not row.lost_move():
            self._waiting.add(row.typed)
        elif move := row.lost_move():
            if draft and row.begins_with_move:
                draft.warn(Problem(line, "moves after the end of the game are skipped", word=move.text))
            else:
                self._warn_of_prose(move)

    def _drop_doubtful(self) -> None:
        if self._doubtful:
            self._warn_of_prose(next(token for token in self._doubtful.tokens if token.kind is Kind.WORD))
        self._doubtful = None

    def _warn_of_prose(self, move: Token) -> None:
        message = f"this line is skipped as prose, with {quote(move.text)} in it; put remarks in brackets"
        (self._draft or self._waiting).warn(Problem(move.line, message, word=move.text))

    def _add(self, draft: Draft, row: Row) -> None:
        if row.has_words:
            self._drop_doubtful()
            # It might be this game's start, its end, or the end of the game before.
            if self._position_line and not draft.has_moves and not tag_value(draft.tags, "FEN"):
                draft.warn(Problem(self._position_line, _SKIPPED_POSITION))
            self._position_line = 0
        tokens = row.tokens
        end = next((place + 1 for place, token in enumerate(tokens) if token.kind is Kind.RESULT), len(tokens))
        draft.problems += row.warnings
        draft.add(tokens[:end] + as_notes(tokens[end:]))
        if move := self._shapes.first_sure_move(tokens[end:]):
            draft.warn(Problem(move.line, "moves after the end of the game are skipped", word=move.text))
        self._last_line = self._lines.number
        if draft.closed:
            self._shapes = self._untagged_shapes
