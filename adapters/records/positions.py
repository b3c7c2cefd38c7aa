"""A line of a file of positions: a position string or EPD, and perhaps a comment."""

import functools
import re

from heterodox.variants import new_game

UNSEEN = "\0\x1a\u200b\u200e\u200f\ufeff"
"""What editors and web pages leave in a text, where nobody can see it."""

_WITHOUT_UNSEEN = str.maketrans("", "", UNSEEN)
_COMMENT = re.compile(r"[;#].*")
_OPERATION = re.compile(r"\s[A-Za-z]\w*(\s.*)?$")
_COUNTER = re.compile(r"(?:^|;)\s*(hmvc|fmvn|made)\s+([^;\s]+)")
_QUOTED = re.compile(r'"[^"]*"')


def position_in(line: str, variant: str, *, counters: bool = True) -> str:
    """It isn't checked, and is empty if the line is blank or a comment. Of EPD's operations, only counters matter."""
    words, count = line.translate(_WITHOUT_UNSEEN).split(), _fields_before_counters(variant)
    fields, rest = " ".join(words[:count]), " ".join(words[count:])
    given = dict(_COUNTER.findall(_QUOTED.sub("", rest))) if counters else {}
    if given and rest[0].isalpha():
        rest = f"{given.get('hmvc', 0)} {given.get('fmvn', 1)} {given.get('made', '')}"
    elif ";" in rest:
        rest = _OPERATION.sub("", f" {rest.partition(';')[0]}").lstrip()
    return _COMMENT.sub("", f"{fields} {rest}").rstrip()


@functools.cache
def _fields_before_counters(variant: str) -> int:
    return sum(not field.isdigit() for field in new_game(variant).position().split())
