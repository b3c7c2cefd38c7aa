"""Cuts a file's text into one piece for each game, so that one game can be rewritten and all else stay as it is."""

import hashlib
import io
import itertools
import re
from collections.abc import Iterator

from heterodox.variants.built_in import DEFAULT
from heterodox.variants.spec import GameSpec

from ...records.reader import raw_games
from ...records.text.tags import leading_tags

MARK = "\ufeff"

_RESULT = r"(?<!\S)(?:1-0|0-1|1/2-1/2|\*)(?!\S)"
_TAG_LINE = r'\[\w+ "[^\n]*\n'
# Comments and tags are matched only to be passed over.
_END_OF_GAME = re.compile(rf'\{{[^{{}}]*\}}|^{_TAG_LINE}|(?P<end>{_RESULT}\s*\n)(?={MARK}?\[\w+ ")', re.M)
_TAGS = re.compile(rf"{MARK}?(?:{_TAG_LINE})+")
_TAG_NAME = re.compile(rf"^{MARK}?\[(\w+)", re.M)
_COMMENT = re.compile(r"\{[^{}]*\}")
_OPEN_COMMENT = re.compile(rf"^{MARK}?{_TAG_LINE}|;[^\n]*|\{{[^}}]*(?:\}}|(?P<open>\Z))", re.M)
_ANOTHER_GAME = re.compile(rf"\[|{_RESULT}\s*\S|\S\s*\n\s*1\s*\.(?!\.)")


def split_games(text: str, default: GameSpec = DEFAULT) -> list[str]:
    """The pieces add up to the text, unless that is blank. Text in which no game is found is a piece too."""
    cuts = [found.end() for found in _END_OF_GAME.finditer(text) if found["end"]]
    parts = (text[start:end] for start, end in itertools.pairwise([0, *cuts, len(text)]))
    return [piece for part in parts if part.strip() for piece in ([part] if _is_plain(part) else _split(part, default))]


def _is_plain(text: str) -> bool:
    """Whether it is one game as programs write it, which is told many times as fast as by the reader."""
    tags = _TAGS.match(text)
    names = _TAG_NAME.findall(tags[0]) if tags else []
    if tags is None or len(set(names)) < len(names):
        return False
    return not _ANOTHER_GAME.search(_COMMENT.sub("", text[tags.end() :]))


def _split(text: str, default: GameSpec) -> list[str]:
    lines = list(io.StringIO(text, newline=""))
    starts = [
        min([raw.line, *(token.line for token in raw.tokens[:1])]) - 1 for raw in raw_games(lines_of(text), default)
    ]
    cuts = sorted({0, *starts[1:], len(lines)})
    return ["".join(lines[start:end]) for start, end in itertools.pairwise(cuts)]


def lines_of(text: str) -> Iterator[str]:
    """As the reader takes them."""
    return (line.removesuffix("\n").lstrip(MARK) for line in io.StringIO(text, newline=None))


def tags_in(piece: str) -> dict[str, str]:
    """Without reading its moves."""
    lines = (list(leading_tags(line)) for line in lines_of(piece) if line.strip())
    rows = itertools.takewhile(bool, itertools.dropwhile(lambda tags: not tags, lines))
    return {name: value for tags in rows for name, value, _ in tags}


def digest_of(piece: str) -> str:
    """The same whatever ends its lines, and whatever space lies between it and its neighbours."""
    text = piece.replace("\r\n", "\n").lstrip(MARK).strip()
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def closed(piece: str) -> str:
    """With its last comment closed and a blank line after it, so that another game can follow."""
    if any(found["open"] is not None for found in _OPEN_COMMENT.finditer(piece)):
        piece = f"{piece.rstrip()}}}"
    return piece if piece.endswith(("\n\n", "\n\r\n")) else f"{piece.rstrip()}\n\n"
