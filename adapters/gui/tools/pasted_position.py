"""Finds the position strings in a pasted text, among captions, labels and the daemon's commands."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from heterodox.variants.built_in import BUILT_IN

_BOARDS = "|".join(dict.fromkeys(spec.notation.position for spec in BUILT_IN))
_START = re.compile(rf"(?<![\w/|])(?:(?:{_BOARDS})\s+[wb]\b|(?<=position )startpos\b)")
_LABEL = re.compile(r"\b(?:position\s+fen|position|fen)\s*[:=]?\s*\Z", re.IGNORECASE)
_LONGEST_LABEL = 30
# What ends a position within its line: the daemon's moves, a remark, a closing quotation mark, or a numbered move.
_END = re.compile(r"\smoves\b|[;#({\"'`\u201d]|\s[0-9]+\.|\.(?:\s|$)")
# A text that is meant for one position, even if the rules will refuse it.
_ATTEMPT = re.compile(
    r"(?:position )?fen[: \t]\s*(?P<labelled>.+)|(?:[^\s/\[{]+/){3}.*|[^\s\[{]+(?: +\S+)? +[wb](?: .*)?", re.I
)


class Found(NamedTuple):
    line: int
    """From 1."""
    caption: str
    """What stands before it in its line, without any label."""
    position: str
    """Empty for the usual start."""
    rest: str
    """Of its line."""


def find_positions(lines: Sequence[str]) -> Iterator[Found]:
    """At most one in each line."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    for number, line in filled:
        if start := _START.search(line):
            end = _END.search(line, start.end())
            stop = end.start() if end else len(line)
            position = line[start.start() : stop].removeprefix("startpos")
            yield Found(number, _without_label(line[: start.start()]), position, line[stop:].lstrip(" \"'`.\u201d"))
        elif len(filled) == 1 and (attempt := _ATTEMPT.fullmatch(line.strip())):
            yield Found(number, "", attempt["labelled"] or attempt[0], "")


def _without_label(text: str) -> str:
    text = text.rstrip(" \"'`\u201c")
    label = _LABEL.search(text, max(0, len(text) - _LONGEST_LABEL))
    return text[: label.start() if label else None].strip()
