"""Writing PGN, and the escapes by which any text survives in it."""

import re
from collections.abc import Iterator

from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

from .record import Notes, Record

FORMAT_TAG = "HeterodoxFormat"
FORMAT_VERSION = "1"

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
_WIDTH = 80

# PGN has no way to put a line break in a tag or a closing brace in a comment. Other programs read a character
# reference as plain text, where a backslash of our own would end their comment early.
_UNPRINTABLE = r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]|&(?=#[0-9]+;)"
_UNSAFE_IN_TAG = re.compile(_UNPRINTABLE)
_UNSAFE_IN_COMMENT = re.compile(rf"{_UNPRINTABLE}|[{{}}]|\A\s|\s\Z")
_REFERENCE = re.compile(r"&#([0-9]{1,5});")


def _reference(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def unescape(text: str) -> str:
    return _REFERENCE.sub(lambda found: chr(int(found[1])), text)


def unescape_tag(text: str) -> str:
    return unescape(re.sub(r'\\(["\\])', r"\1", text))


def write_pgn(record: Record) -> str:
    """One game, with the blank line that ends it."""
    lines = [""]
    for token in _movetext(record):
        if lines[-1] and len(lines[-1]) + len(token) >= _WIDTH:
            lines.append("")
        lines[-1] += f" {token}" if lines[-1] else token
    tags = (write_tag(name, value) for name, value in _tags(record).items())
    return "\n".join([*tags, "", *lines, "", ""])


def _tags(record: Record) -> dict[str, str]:
    tags = {name: record.tags.get(name, unknown) for name, unknown in _ROSTER.items()}
    tags |= {"Result": record.result, "Variant": record.variant}
    tags |= {setting.name: str(record.settings[setting.keyword]) for setting in find_variant(record.variant).settings}
    if record.start != new_game(record.variant, None, **record.settings).position():
        tags |= {"SetUp": "1", "FEN": record.start}
    return tags | record.tags


def write_tag(name: str, value: str) -> str:
    escaped = _UNSAFE_IN_TAG.sub(_reference, value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _comment(text: str) -> str:
    return f"{{{_UNSAFE_IN_COMMENT.sub(_reference, text)}}}"


def _movetext(record: Record) -> Iterator[str]:
    yield from map(_comment, record.comments)
    needs_number = True
    for turn in record.turns():
        token = ",".join(ply.notation for ply in turn.plies)
        yield f"{turn.number}. {token}" if turn.side else f"{turn.number}... {token}" if needs_number else token
        notes = Notes.merged([ply.notes for ply in turn.plies])
        yield from (f"${nag}" for nag in notes.nags)
        yield from map(_comment, notes.comments)
        yield from notes.variations
        needs_number = bool(notes.comments or notes.variations)
    yield record.result
