"""Cuts the lines of a typed record or of PGN movetext into tokens."""

import enum
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from heterodox.protocol.streams import LONGEST_LINE
from heterodox.variants.registry import REGISTRY

from .escapes import escape_comment
from .problems import Misprint
from .record import DEEPEST_VARIATION


class Kind(enum.Enum):
    NUMBER = enum.auto()
    """Its text keeps its dots."""
    WORD = enum.auto()
    MARK = enum.auto()
    """Such as + or !?, standing apart."""
    GAP = enum.auto()
    """Dashes in the place of a move."""
    NAG = enum.auto()
    COMMENT = enum.auto()
    VARIATION = enum.auto()
    RESULT = enum.auto()
    """Its text is a result, or `resigns` if that depends on who is to move."""


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int


RESIGNS = "resigns"
TAG_START = re.compile(r'\s*\[\s*\w+\s+["\u201c]')

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", "")
    | dict(zip("\u2654\u2655\u2656\u2657\u2658\u265a\u265b\u265c\u265d\u265e", "KQRBN" * 2, strict=True))
    | {"\u2014": "---", "\u00d7": "x", "\u2044": "/", "\u2020": "+", "\u2021": "#", "\u2659": "", "\u265f": ""}
)
_CHUNK = re.compile(r'[({\[;]|[^\s\x00-\x1f({\[;|"]+')
_NUMBER = re.compile(r"([0-9]{1,18})(\.+|[):,]|$)")
# A line is cut up before its game is known.
LOOSE_MARK = "|".join(spec.notation.loose_mark for spec in REGISTRY if spec.notation.loose_mark)
_SIMPLE = (
    (Kind.RESULT, re.compile(r"1[-:]0"), "1-0"),
    (Kind.RESULT, re.compile(r"0[-:]1"), "0-1"),
    (Kind.RESULT, re.compile(r"(1/2|0\.5)[-:](1/2|0\.5)|1/2|drawn?|stalemate", re.I), "1/2-1/2"),
    (Kind.RESULT, re.compile(r"\*"), "*"),
    (Kind.RESULT, re.compile(r"resign(s|ed)?!*", re.I), RESIGNS),
    (Kind.MARK, re.compile(r"(check)?mate!*", re.I), "#"),
    (Kind.MARK, re.compile(r"ch(eck)?", re.I), "+"),
    (Kind.MARK, re.compile(f"(?:{LOOSE_MARK})?[+#!?]*"), None),
    (Kind.GAP, re.compile(r"-+"), None),
    (Kind.NAG, re.compile(r"\$[0-9]{1,3}"), None),
    (Kind.COMMENT, re.compile(r"\+/?[-=]|[-=]/?\+|[=\u00b1\u2213\u221e\u2a71\u2a72]"), None),
)
_EN_PASSANT = re.compile(r"(?:^|(?<=[36]))e\.?p\.?(?=[+#!?]*$)")
_RESIGNERS = {"white": "0-1", "black": "1-0", "and": RESIGNS}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOO_DEEP = f"variations can be nested at most {DEEPEST_VARIATION} deep"
_MOST_LEFT_OPEN = 10  # each costs a look at the rest of its line
_BRACKET = re.compile(r"&#[0-9]{1,5};|[(){}\[\];]")


class Lines:
    """Numbered lines, with one that can be put back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: str | None = None
        self.number = 0

    def take(self) -> str | None:
        line, self._returned = next(self._lines, None) if self._returned is None else self._returned, None
        self.number += line is not None
        return line

    def put_back(self, line: str) -> None:
        self._returned = line
        self.number -= 1


def number_of(token: Token) -> int:
    return int(token.text.rstrip(".):,"))


def tokens_inside(variation: Token, *, pgn: bool) -> list[Token]:
    lines, tokens = Lines(variation.text[1:-1].split("\n")), []
    lines.number = variation.line - 1
    while (line := lines.take()) is not None:
        tokens += tokenize(line, lines, pgn=pgn, may_span=lambda _: True)
    return tokens


def tokenize(line: str, lines: Lines, *, pgn: bool, may_span: Callable[[list[Token]], bool]) -> list[Token]:
    """A bracket takes in further lines only if `may_span` accepts the tokens before it: prose may leave one open."""
    tokens: list[Token] = []
    place = left_open = 0
    while found := _CHUNK.search(line, place):
        chunk, place, number = found[0], found.end(), lines.number
        if chunk == ";":
            if pgn:
                return [*tokens, Token(Kind.COMMENT, line[place:].strip(), number)]
        elif chunk in _CLOSERS:
            closed = _read_bracket(line, found.start(), number, None, pgn=pgn)
            if not closed and may_span(tokens):
                closed = _read_bracket(line, found.start(), number, lines, pgn=pgn)
            if closed:
                text, line, place = closed
                tokens.append(_bracket_token(text, number, pgn=pgn))
            elif (left_open := left_open + 1) > _MOST_LEFT_OPEN:
                raise Misprint(number, f"more than {_MOST_LEFT_OPEN} brackets on this line are never closed")
        else:
            tokens += _read_chunk(chunk, number)
    return _name_resigner(tokens)


def _read_chunk(chunk: str, line: int) -> Iterator[Token]:
    text = chunk if chunk.isascii() else unicodedata.normalize("NFKC", chunk).translate(_PLAIN)
    bare = text.strip(".,")
    is_result = any(kind is Kind.RESULT and pattern.fullmatch(bare) for kind, pattern, _ in _SIMPLE[:3])
    if not is_result and (found := _NUMBER.match(text)):
        yield Token(Kind.NUMBER, found[0], line)
        text = text[found.end() :]
    text, dollar, nag = _EN_PASSANT.sub("", text).strip(".,").partition("$")
    for part in filter(None, (text, dollar + nag)):
        simple = (Token(kind, name or part, line) for kind, pattern, name in _SIMPLE if pattern.fullmatch(part))
        yield next(simple, Token(Kind.WORD, part, line))


def _read_bracket(
    line: str, start: int, opened_on: int, lines: Lines | None, *, pgn: bool
) -> tuple[str, str, int] | None:
    """The bracketed text, the line on which it closes and the place after it; or None if it may not span lines."""
    opener = line[start]
    pieces: list[str] = []
    depth, deepest, size, in_comment = 0, 0, 0, False
    while True:
        end, remark = len(line), ""
        for found in _BRACKET.finditer(line, start):
            char = found[0]
            if in_comment or char == "{":
                in_comment = char != "}"
            elif char == ";" and pgn:
                end, remark = found.start(), f" {{{escape_comment(line[found.end() :].strip())}}}"
                break
            else:
                depth += (char == opener) - (char == _CLOSERS[opener])
                deepest = max(deepest, depth)
            if depth == 0 and not in_comment:
                if deepest > DEEPEST_VARIATION:
                    raise Misprint(opened_on, _TOO_DEEP)
                pieces.append(line[start : found.end()].strip())
                return "\n".join(pieces), line, found.end()
        if lines is None:
            return None
        pieces.append(line[start:end].strip() + remark)
        size += end
        following = lines.take()
        ends_paragraph = not (pgn or in_comment or (following or "").strip())
        starts_game = following is not None and not line.strip() and TAG_START.match(following)
        if following is None or ends_paragraph or starts_game or size > LONGEST_LINE:
            if following is not None:
                lines.put_back(following)
            raise Misprint(
                opened_on, _TOO_DEEP if deepest > DEEPEST_VARIATION else f"the {opener} on this line is never closed"
            )
        line, start = following, 0


def _bracket_token(text: str, line: int, *, pgn: bool) -> Token:
    inner = " ".join(filter(None, text[1:-1].strip().split("\n")))
    if pgn:
        return Token(Kind.VARIATION, text, line) if text[0] == "(" else Token(Kind.COMMENT, inner, line)
    if len(inner) < 20:  # such as (resigns), (1-0) or (!)
        tokens = _name_resigner([token for word in inner.split() for token in _read_chunk(word, line)])
        if len(tokens) == 1 and (tokens[0].kind is Kind.RESULT or not inner.strip("+#!?")) and text[0] != "{":
            return tokens[0]
    return Token(Kind.COMMENT, inner, line)


def _name_resigner(tokens: list[Token]) -> list[Token]:
    """`White resigns` is a result, whoever is to move. `and resigns` is only `resigns`."""
    named: list[Token] = []
    for token in tokens:
        while named and token.kind is Kind.RESULT and token.text == RESIGNS and named[-1].text.lower() in _RESIGNERS:
            token = token._replace(text=_RESIGNERS[named.pop().text.lower()])
        named.append(token)
    return named
