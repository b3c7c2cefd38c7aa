"""Finds the games in a file, and tells their moves from the titles, diagrams and prose around them.

A line that might hold moves is never dropped silently: it is read, or it gets a warning.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from heterodox.protocol.streams import LONGEST_LINE
from heterodox.variants.registry import REGISTRY, SETTINGS

from .escapes import unescape_tag
from .lexer import TAG_START, Kind, Lines, Token, number_of, tokenize
from .problems import Misprint, Problem

MOST_TOKENS = 200_000

_TAG = re.compile(r'\s*\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
_LOOSE_TAG = re.compile(r'\s*\[\s*(\w+)\s+["\u201c](.*)["\u201d]\s*\]\s*$')
_VITAL_NAMES = "|".join(["Variant", "FEN", *(setting.name for setting in SETTINGS)])
_VITAL_TAG = re.compile(rf"\s*\[\s*({_VITAL_NAMES})\b", re.I)
# Perhaps a label, then how a position of any game begins, and then the side to move.
_BOARDS = "|".join(dict.fromkeys(spec.notation.position for spec in REGISTRY))
_POSITION = re.compile(rf"\s*(\w+:? +)?({_BOARDS}) +[wb]\b")
_QUOTING = re.compile(r"^(\s*>)+")


@dataclass
class Draft:
    """The text of one game, before any rules are applied to it."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    last_number: int = 0
    has_moves: bool = False
    closed: bool = False

    def fail(self, problem: Problem) -> None:
        if not any(earlier.fatal for earlier in self.problems):
            self.problems.append(problem)
        self.closed = True


class Splitter:
    def __init__(self, lines: Iterable[str], move_shape: Callable[[dict[str, str]], re.Pattern[str]]) -> None:
        """`move_shape` says what a move, even a misprinted one, looks like in a game with certain tags."""
        self._lines, self._move_shape = Lines(lines), move_shape
        self._draft: Draft | None = None
        self._finished: list[Draft] = []
        self._lone_number: list[Token] = []
        self._position_line = 0
        """Where a position string has stood since the last moves."""

    def __iter__(self) -> Iterator[Draft]:
        while (line := self._lines.take()) is not None:
            try:
                self._read_line(line)
            except Misprint as misprint:
                (self._open() or self._begin()).fail(misprint.problem)
            yield from self._finished
            self._finished.clear()
        if self._draft:
            yield self._draft

    def _open(self) -> Draft | None:
        return self._draft if self._draft and not self._draft.closed else None

    def _begin(self) -> Draft:
        if self._draft:
            self._finished.append(self._draft)
        self._draft = Draft(self._lines.number)
        return self._draft

    def _read_line(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Misprint(self._lines.number, "a line can be at most 1 MiB long")
        line = self._read_tags(_QUOTING.sub("", line))
        if line.startswith("%"):  # PGN's escape for other programs' data
            return
        if _POSITION.match(line):
            self._position_line = self._lines.number
            if "." not in line:  # no numbered moves follow it
                return
        draft = self._open()
        tokens = tokenize(line, self._lines, pgn=bool(draft and draft.tags), may_span=self._may_span)
        if len(tokens) == 1 and tokens[0].kind is Kind.NUMBER:
            self._lone_number = tokens
        elif tokens:
            if tokens[0].kind is Kind.WORD and self._is_move(tokens[0]):
                tokens = self._lone_number + tokens
            self._lone_number = []
            while tokens:
                tokens = self._read_tokens(tokens)

    def _read_tags(self, line: str) -> str:
        """Read the tags that the line starts with, and return the rest."""
        place = 0
        while TAG_START.match(line, place) or _VITAL_TAG.match(line, place):
            found = _TAG.match(line, place) or _LOOSE_TAG.match(line, place)
            draft = self._draft
            if draft is None or draft.tokens or (found and found[1] in draft.tags) or (draft.closed and not draft.tags):
                draft = self._begin()
            if not found:
                draft.tags.setdefault("", "")  # what follows still belongs to this game
                draft.problems.append(
                    Problem(self._lines.number, 'a tag must have the form [Name "value"]', fatal=True)
                )
                return ""
            draft.tags[found[1]] = unescape_tag(found[2])
            place = found.end()
        return line[place:]

    def _is_move(self, word: Token) -> bool:
        draft = self._open()
        return bool(self._move_shape(draft.tags if draft else {}).fullmatch(word.text))

    def _may_span(self, before: list[Token]) -> bool:
        draft = self._open()
        if draft and draft.tags:
            return True
        words = [token for token in before if token.kind is Kind.WORD]
        if any(token.kind is Kind.RESULT for token in before) or not all(map(self._is_move, words)):
            return False
        return bool(draft or words)

    def _read_tokens(self, tokens: list[Token]) -> list[Token]:
        """Deal with a line up to the end of one game, and return what is left of it."""
        end = next((place + 1 for place, token in enumerate(tokens) if self._ends_game(tokens, place)), len(tokens))
        head, rest = tokens[:end], tokens[end:]
        draft = self._open()
        if draft and not (draft.has_moves and self._starts_game(head)):
            taken = self._continue(draft, head)
        else:
            taken = self._start(head)
        if taken and self._draft and all(token.kind is Kind.COMMENT for token in rest):
            self._draft.tokens += rest
        start = next((place for place in range(len(rest)) if self._starts_game(rest[place : place + 2])), len(rest))
        return rest[start:]

    def _ends_game(self, tokens: list[Token], place: int) -> bool:
        token = tokens[place]
        if token.kind is Kind.RESULT:  # a diagram may draw squares as stars
            return token.text != "*" or sum(other.text == "*" for other in tokens[max(0, place - 2) : place + 3]) == 1
        following = tokens[place + 1 : place + 3]
        return (
            bool(following) and following[0].text == "1." and token.kind is Kind.WORD and self._starts_game(following)
        )

    def _starts_game(self, tokens: list[Token]) -> bool:
        if len(tokens) < 2 or tokens[0].kind is not Kind.NUMBER or number_of(tokens[0]) != 1 or ".." in tokens[0].text:
            return False
        if tokens[1].kind is not Kind.WORD or not self._is_move(tokens[1]):
            return False
        return self._share_of_moves(tokens) >= 0.5 or self._share_of_moves(tokens[2:3]) == 1

    def _share_of_moves(self, tokens: list[Token]) -> float:
        moves = [self._is_move(token) for token in tokens if token.kind is Kind.WORD]
        return sum(moves) / max(1, len(moves))

    def _start(self, tokens: list[Token]) -> bool:
        """Between games, moves start a new one."""
        share, numbered = self._share_of_moves(tokens), tokens[0].kind is Kind.NUMBER
        words = [token for token in tokens if token.kind is Kind.WORD]
        first = next((place for place, token in enumerate(tokens) if token.kind is Kind.NUMBER), 0)
        if (numbered or "." in tokens[first].text) and self._starts_game(tokens[first:]):
            self._add(self._begin(), [token for token in tokens[:first] if token.kind is Kind.COMMENT] + tokens[first:])
            return True
        if (share > 0.5 and not self._draft) if numbered else (share == 1 and len(words) > 1):
            self._add(self._begin(), tokens)
            return True
        if self._draft and numbered and share > 0.5 and not any(problem.fatal for problem in self._draft.problems):
            self._warn(self._draft, tokens, "moves after the end of the game are skipped")
        return False

    def _continue(self, draft: Draft, tokens: list[Token]) -> bool:
        words = [token for token in tokens if token.kind is Kind.WORD]
        numbered, share = tokens[0].kind is Kind.NUMBER, self._share_of_moves(tokens)
        is_next = numbered and number_of(tokens[0]) == draft.last_number + 1
        kinds = {token.kind for token in tokens}
        if not words:
            ends = tokens[-1].kind is Kind.RESULT and self._ends_game(tokens, len(tokens) - 1)
            is_moves = (ends and (is_next or not numbered or bool(draft.tags))) or kinds <= {
                *(Kind.COMMENT, Kind.VARIATION, Kind.NAG)
            }
        elif len(words) > 2 and share == 0 and all(len(word.text) == 1 or not word.text.isalnum() for word in words):
            return False  # a row of a diagram
        else:
            # A word such as "And" may have the shape of a later part, but starts no turn.
            starts_with_move = self._is_move(words[0]) and not re.fullmatch("[A-Z][a-z]+", words[0].text)
            ends_pgn = bool(draft.tags) and Kind.RESULT in kinds
            is_moves = share > 0.5 or ends_pgn or (is_next and (starts_with_move or "." in tokens[0].text))
            if not is_moves and (starts_with_move or is_next or (draft.tags and draft.has_moves)):
                self._warn(draft, tokens, "this line is skipped as prose; put remarks in brackets if it holds moves")
        if is_moves:
            self._add(draft, tokens)
        return is_moves

    @staticmethod
    def _warn(draft: Draft, tokens: list[Token], message: str) -> None:
        if not any(problem.message == message for problem in draft.problems[-1:]):
            draft.problems.append(Problem(tokens[0].line, message))

    def _add(self, draft: Draft, tokens: list[Token]) -> None:
        # It might be this game's start, its end, or the end of the game before.
        if self._position_line and not draft.tokens and "fen" not in map(str.lower, draft.tags):
            message = 'this position is skipped; if the game starts from it, write it as a tag: [FEN "..."]'
            draft.problems.append(Problem(self._position_line, message))
        self._position_line = 0
        draft.tokens += tokens
        for token in tokens:
            draft.has_moves |= token.kind is Kind.WORD
            draft.closed |= token.kind is Kind.RESULT
            if token.kind is Kind.NUMBER:
                draft.last_number = number_of(token)
        if len(draft.tokens) > MOST_TOKENS:
            draft.fail(Problem(tokens[0].line, f"a game can have at most {MOST_TOKENS} tokens", fatal=True))
