"""Finds the legal moves that a misprint is most likely to stand for."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator

from ..text.tokens import LOOSE_MARK

_MOST_SUGGESTIONS = 3
_MOST_EDITS = 2.9
_LONGEST_MOVE = 16
_MOST_LETTERS = 8
_NO_PAWN_MOVE = re.compile(r"[0-9]?bb[1-8]")  # the rules would take it for b5, but nobody means that by Bb5
_MARKS = re.compile(f"{LOOSE_MARK}|[-x:*=+#]")


def other_cases(text: str) -> Iterator[str]:
    if sum(map(str.isalpha, text)) <= _MOST_LETTERS and len(text) <= _LONGEST_MOVE:
        cases = map("".join, itertools.product(*(dict.fromkeys((char, char.swapcase())) for char in text)))
        yield from (case for case in cases if case == text or not _NO_PAWN_MOVE.match(case))


def suggestion(typed: str, spellings: Iterable[tuple[str, ...]]) -> str:
    """The end of an error message. Each legal move is shown in its first spelling, and compared in all."""
    if len(typed) > _LONGEST_MOVE:
        return ""
    wanted = _MARKS.sub("", typed)
    ranked = sorted((min(_distance(wanted, _MARKS.sub("", text)) for text in set(move)), move[0]) for move in spellings)
    nearest = [
        text for distance, text in ranked[:_MOST_SUGGESTIONS] if distance <= min(_MOST_EDITS, ranked[0][0] + 0.6)
    ]
    if not nearest:
        return ""
    return f"; did you mean {' or '.join(filter(None, [', '.join(nearest[:-1]), nearest[-1]]))}?"


def _distance(typed: str, legal: str) -> float:
    """An edit distance in which a neighbouring file or rank is the likeliest slip, and the first letter the least.

    It may be infinite where it is beyond `_MOST_EDITS`.
    """
    if sum(char not in legal for char in typed) > _MOST_EDITS:  # each of them takes an edit
        return math.inf
    row = [1.5 * place for place in range(len(legal) + 1)]
    for place, char in enumerate(typed):
        above, row = row, [row[0] + 1.5]
        for column, other in enumerate(legal):
            apart = min(abs(ord(char.lower()) - ord(other.lower())), 9)
            change = 0.0 if char == other else 1 + apart / 30 + 0.4 / (1 + place) ** 2
            row.append(min(above[column] + change, above[column + 1] + 1.5, row[column] + 1.5))
    return row[-1]
