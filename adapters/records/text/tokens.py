"""What the text between two spaces is: a number, a word, a mark, a sign or a result."""

import enum
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from heterodox.variants.built_in import BUILT_IN

from .results import FIGURES, RESIGNS, result_word
from .signs import LETTER_NAGS, SIGN_NAGS


class Kind(enum.Enum):
    NUMBER = enum.auto()
    """Its text keeps its dots."""
    WORD = enum.auto()
    MARK = enum.auto()
    """Such as +, !? or =Q, standing apart."""
    GAP = enum.auto()
    """Dashes in the place of a move."""
    BREAK = enum.auto()
    """Two slashes, between turns."""
    NAG = enum.auto()
    COMMENT = enum.auto()
    VARIATION = enum.auto()
    RESULT = enum.auto()
    """Its text is a result or a forfeit, or `resigns` if that depends on who is to move."""


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int
    typed: str = ""
    """All that was typed since the token before, spaces included. A remark is put together from these."""


EN_PASSANT = r"(?:e\.?\s?p\.?|[ia]\.p\.?|en\spassant)"
NULL_MOVE = re.compile(r"(?:--|[Zz]0|0000|@@@@)[+#!?]*")
# A line is cut up before its game is known.
LOOSE_MARK = "|".join(spec.notation.loose_mark for spec in BUILT_IN if spec.notation.loose_mark)

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", "")
    | dict(zip("\u2654\u2655\u2656\u2657\u2658\u265a\u265b\u265c\u265d\u265e", "KQRBN" * 2, strict=True))
    | {"\u0405": "1/2"}  # the half of Windows-1252, in a file that was taken for Cyrillic
    | {"\u00d7": "x", "\u2044": "/", "\u2020": "+", "\u2021": "#", "\u2260": "#", "\u2659": "", "\u265f": ""}
)
_NUMBER = re.compile(r"(?!0000$)([0-9]{1,18})(\.+|[):,]|/?$)")
_DECIMAL_OR_DATE = re.compile(r"[0-9]+(?:\.[0-9]+)+")
_SIGNS_BEFORE_COMMA = re.compile(r"(?!--)[^\w,]+,")
_COMMA_BEFORE_NUMBER = re.compile(r",(?=[0-9]{1,3}\.+[A-Za-z0-9])")
_SIMPLE = (
    (Kind.RESULT, re.compile(r"\*"), "*"),
    (
        Kind.RESULT,
        re.compile(r"(resign(s|ed)?|abbandona|abandon(ne|a|an)?|aufgabe|aufgegeben|opgegeven)!*", re.I),
        RESIGNS,
    ),
    (Kind.MARK, re.compile(r"((check)?mate|(schach|scacco|schaak)?mat(t|to)?)!*", re.I), "#"),
    (Kind.MARK, re.compile(r"((dbl|dis)\.?\s?)?ch(eck)?", re.I), "+"),
    (Kind.MARK, re.compile(f"(?:{LOOSE_MARK}|=[A-Z])?[+#!?]*"), None),
    (Kind.GAP, re.compile(r"-+"), None),
    (Kind.BREAK, re.compile(r"//+"), None),
    (Kind.NAG, re.compile(r"\$[0-9]{1,3}"), None),
)
_NAG = re.compile(rf"(\$[0-9]{{1,3}}?(?=(?:{FIGURES})$)|\$[0-9]{{1,3}}(?![0-9]))")
_PRAISED_SIGN = re.compile(r"([!?]{0,2})([^!?]{1,3})([!?]{0,2})")
_EN_PASSANT = re.compile(
    rf"(?:^|(?<=[36+]),?|(?<=[x:a-h][a-h])(?=\(|e\.)|(?<=[x:][a-h]))(?:{EN_PASSANT}|\({EN_PASSANT}\))(?![^+#!?,/:=-])",
    re.I,
)
_ATTACHED_MATE = re.compile(r"(?<=[a-h][1-8])[Mm]at(?:e|t|to)?\b")
_ATTACHED_CHECK = re.compile(r"(?<=[a-h][1-8])ch\b")
_BARE_CASTLING = re.compile(r"(?<![^,/])OOO?(?![^+#!?,/.])")
_PROMOTION = re.compile(r"(?<=[0-9a-i])(?:=?[(\[]=?([A-Za-z])[)\]]|(?<=[18])/([A-Z])(?![^+#!?,/]))")
_RESIGNERS = (
    dict.fromkeys(("white", "weiss", "wei\u00df", "wit", "bianco", "blanc", "blancs", "blancas"), "0-1")
    | dict.fromkeys(("black", "schwarz", "zwart", "nero", "noir", "noirs", "negras"), "1-0")
    | {"and": RESIGNS}
)


def number_of(token: Token) -> int:
    return int(token.text.rstrip(".):,/"))


def promotion_mark(letter: str) -> str:
    """For a letter in brackets. One that may be an annotator's gets no =, and the rules decide."""
    return letter if letter in LETTER_NAGS else f"={letter}"


def normalized(text: str) -> str:
    """With plain letters and dashes for figurines and typographic ones."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


def read_chunk(chunk: str, line: int) -> Iterator[Token]:
    text = normalized(chunk)
    if text[:1].isdigit():
        text = text.replace(" ", "")
    if result := result_word(text):
        yield Token(Kind.RESULT, result, line)
        return
    if signs := _SIGNS_BEFORE_COMMA.match(text):
        yield from _read_plain(signs[0], line)
        text = text[signs.end() :]
    for piece in _COMMA_BEFORE_NUMBER.split(text):
        yield from _read_plain(piece, line)


def _read_plain(text: str, line: int) -> Iterator[Token]:
    bare = text.strip(".,")
    is_no_number = _DECIMAL_OR_DATE.fullmatch(bare) or result_word(bare)
    if not is_no_number and (found := _NUMBER.match(text)):
        yield Token(Kind.NUMBER, found[0], line)
        text = text[found.end() :]
    text = _PROMOTION.sub(lambda found: promotion_mark(found[1] or found[2]), _EN_PASSANT.sub("", text))
    text = _ATTACHED_CHECK.sub("+", _ATTACHED_MATE.sub("#", text))
    text = _BARE_CASTLING.sub(lambda found: "-".join(found[0]), text)
    for piece in _NAG.split(text):
        part = piece.strip(".,")
        if (found := _PRAISED_SIGN.fullmatch(part)) and found[2] in SIGN_NAGS:
            if praise := found[1] or found[3]:
                yield Token(Kind.MARK, praise, line)
            yield Token(Kind.NAG, f"${SIGN_NAGS[found[2]]}", line)
        elif result := result_word(part):
            yield Token(Kind.RESULT, result, line)
        elif part and part != "/":
            simple = (Token(kind, name or part, line) for kind, pattern, name in _SIMPLE if pattern.fullmatch(part))
            yield next(simple, Token(Kind.WORD, part, line))


def name_resigner(tokens: list[Token]) -> list[Token]:
    """`White resigns` is a result, whoever is to move. `and resigns` is only `resigns`."""
    named: list[Token] = []
    for token in tokens:
        while named and token.kind is Kind.RESULT and token.text == RESIGNS and named[-1].text.lower() in _RESIGNERS:
            word = named.pop()
            token = token._replace(text=_RESIGNERS[word.text.lower()], typed=word.typed + token.typed)
        named.append(token)
    return named
