"""Cuts the lines of a typed record or of PGN movetext into tokens. A bracket, with all that it holds, is one."""

import re
from collections.abc import Callable, Iterable

from heterodox.protocol.streams import LONGEST_LINE

from ..problems import Misprint
from ..tree.escapes import escape_comment
from ..tree.record import DEEPEST_VARIATION
from .signs import BRACKETED_NAGS, LETTER_NAGS
from .tokens import EN_PASSANT, Kind, Token, name_resigner, promotion_mark, read_chunk

TAG_START = re.compile(r'\s*\[\s*\w+\s+["\u201c]')
TAG = re.compile(r'\s*\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')

_DASH = r"[-:\u2013\u2014]"
_HALF = r"(?:\u00bd|1/2)"
_SPACED_RESULT = rf"(?<![^\s}})])(?:1 {_DASH} 0|0 {_DASH} [01](?! {_DASH})|{_HALF} {_DASH} {_HALF})(?![^\s.,]|\.\S)"
# A bracket ends a chunk, unless it is part of a move, as in b1(Q) and exd6(e.p.).
_CHUNK = re.compile(
    rf"[({{\[;]|{_SPACED_RESULT}|(?:dbl|dis)\.?\sch\b|"
    r"(?:e\.\sp\.|en\spassant|[^\s\x00-\x1f({\[;|\"]|(?<=[1278=])[(\[]=?[A-Za-z\u2655-\u265e][)\]]|(?<=[x:a-i][a-i])[(\[]=?[A-Z][)\]]|\(e\.?p\.?\))+"
)
_CELL = r"(?:[wb*][KQRBNP]|--|::|\.\.|##|[^\s|0-9(){}\[\]])"
_BOXED_CELLS = r"(?:\[[^\[\]0-9]{1,2}\] ?){5,}\[[^\[\]0-9]{1,2}\]"
_BARRED_CELLS = re.compile(r"\|(?: {1,3}\||[ *]?[^\s|0-9] ?\|){7,}")
# One row of a diagram, with its rank on either side: six or more evenly spaced cells, or eight or more with no spaces.
_DIAGRAM_ROW = re.compile(
    r"(?<![^\s|])(?:(?:[0-9]{1,2}|[a-n])[\s|]{1,9})?"
    rf"(?:{_CELL}(?P<ply>[\s|]{{1,4}}){_CELL}(?:(?P=ply){_CELL}){{4,}}|{_BOXED_CELLS}"
    rf"|(?!-+(?!\S))[-+=_.:*pnbrqkxoPNBRQKXOF]{{8,}})"
    r"(?![^\s|])(?:(?P<gap>[\s|]{1,9})[0-9]{1,2}(?=(?P=gap)[\s|]|\s?$))?"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOST_LEFT_OPEN = 10  # each costs a look at the rest of its line
_LONGEST_ASIDE = 20
_BEFORE_TAG = (Kind.COMMENT, Kind.RESULT)
_BRACKET = re.compile(r"&#[0-9]{1,5};|[(){}\[\];]")
_TOO_DEEP = f"variations can be nested at most {DEEPEST_VARIATION} deep"
_PAWN_ON_LAST_RANK = re.compile(r"(?:.*[,/:])?[0-9]?[a-i][-x:a-i0-9]*[18]")


class Lines:
    """Numbered lines, with one that can be put back."""

    def __init__(self, lines: Iterable[str], first_number: int = 1) -> None:
        self._lines = iter(lines)
        self._returned: str | None = None
        self._rest = ""
        self.number = first_number - 1
        self.undecoded = 0
        """The number of the last line that has a decoder's replacement character."""

    def take(self) -> str | None:
        if self._rest:
            rest, self._rest = self._rest, ""
            return rest
        line, self._returned = next(self._lines, None) if self._returned is None else self._returned, None
        self.number += line is not None
        if line and "\N{REPLACEMENT CHARACTER}" in line:
            self.undecoded = self.number
        return line and line.rstrip("\r\n").lstrip("\ufeff")

    def put_back(self, line: str) -> None:
        self._returned = line
        self.number -= 1

    def leave(self, rest: str) -> None:
        """The rest of the present line is taken next, as if it were a line."""
        self._rest = rest


def tokenize(line: str, lines: Lines, *, pgn: bool, may_span: Callable[[list[Token], str], bool]) -> list[Token]:
    """Prose may leave a bracket open. So it takes in further lines only if `may_span` accepts it after the tokens.

    It stops at a tag that follows a comment or a result, and leaves that in `lines`.
    """
    tokens: list[Token] = []
    line = _BARRED_CELLS.sub("\t", line) if not pgn and "{" not in line else line
    place = left_open = 0
    skipped = ""  # what was typed since the last token, and made none
    while found := _CHUNK.search(line, place):
        chunk, number, typed, new = found[0], lines.number, skipped + line[place : found.end()], []
        place = found.end()
        if row := _DIAGRAM_ROW.match(line, found.start()):
            place, typed = row.end(), "\t"
        elif chunk == ";":
            if pgn:
                return [*name_resigner(tokens), Token(Kind.COMMENT, line[place:].strip(), number)]
        elif chunk == "[" and tokens and tokens[-1].kind in _BEFORE_TAG and TAG.match(line, found.start()):
            lines.leave(line[found.start() :])
            break
        elif chunk in _CLOSERS:
            closed = _read_bracket(line, found.start(), number, None, pgn=pgn)
            if not closed and may_span(tokens, chunk):
                closed = _read_bracket(line, found.start(), number, lines, pgn=pgn)
            if closed:
                text, line, place = closed
                is_last = not _CHUNK.search(line, place)
                new = _bracket_tokens(text, number, tokens[-1] if tokens else None, may_end_game=is_last or not pgn)
                typed = typed[:-1] + text
            elif (left_open := left_open + 1) > _MOST_LEFT_OPEN:
                raise Misprint(number, f"more than {_MOST_LEFT_OPEN} brackets on this line are never closed")
        else:
            new = list(read_chunk(chunk, number))
        skipped = "" if new else typed[-_LONGEST_ASIDE:]
        if new:
            first, *others = new
            tokens += (Token(first.kind, first.text, first.line, typed), *others)
    return name_resigner(tokens)


def tokens_inside(variation: Token, *, pgn: bool) -> list[Token]:
    lines, tokens = Lines(variation.text[1:-1].split("\n"), variation.line), []
    while (line := lines.take()) is not None:
        tokens += tokenize(line, lines, pgn=pgn, may_span=lambda *_: True)
    return tokens


def as_comment(bracket: Token) -> Token:
    text = " ".join(filter(None, bracket.text[1:-1].strip().split("\n")))
    return Token(Kind.COMMENT, text, bracket.line, bracket.typed)


def _read_bracket(line: str, start: int, number: int, lines: Lines | None, *, pgn: bool) -> tuple[str, str, int] | None:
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
                    raise Misprint(number, _TOO_DEEP)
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
            unclosed = f"the {opener} on this line is never closed{' within 1 MiB' * (size > LONGEST_LINE)}"
            raise Misprint(number, _TOO_DEEP if deepest > DEEPEST_VARIATION else unclosed)
        line, start = following, 0


def _bracket_tokens(text: str, line: int, before: Token | None, *, may_end_game: bool) -> list[Token]:
    """A comment or a variation, unless it is an aside such as (resigns), (1-0), (!), (+=) or (Q)."""
    bracket, inner = Token(Kind.VARIATION, text, line), text[1:-1].strip()
    if text in BRACKETED_NAGS and before and before.kind is not Kind.NUMBER:
        return [Token(Kind.NAG, f"${BRACKETED_NAGS[text]}", line)]
    if text[0] != "{" and 0 < len(inner) < _LONGEST_ASIDE and not set(inner) & set('({[;|"'):
        if re.fullmatch("=?[A-Z]", inner) and before and _PAWN_ON_LAST_RANK.fullmatch(before.text[-_LONGEST_ASIDE:]):
            return [Token(Kind.MARK, promotion_mark(inner[-1]), line)]
        if inner in LETTER_NAGS:
            return [Token(Kind.NAG, f"${LETTER_NAGS[inner]}", line)]
        if re.fullmatch(EN_PASSANT, inner):
            return []
        tokens = name_resigner([token for word in _CHUNK.findall(inner) for token in read_chunk(word, line)])
        if len(tokens) == 1 and tokens[0].kind is Kind.RESULT and may_end_game:
            return tokens
        if tokens and all(token.kind in (Kind.MARK, Kind.NAG) for token in tokens) and not re.search("[a-z]", inner):
            return tokens
    return [bracket if text[0] == "(" else as_comment(bracket)]
