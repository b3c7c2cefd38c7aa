"""A line of a file of positions: a position string or EPD, and perhaps a comment."""

import functools
import re

from heterodox.variants import new_game
from heterodox.variants.spec import GameSpec

_UNSEEN = "\0\x1a\u200b\u200e\u200f\ufeff"
_LINE_BREAKS = "\x85\u2028\u2029"
_COMMENT = re.compile(r"[;#].*")
_OPERATION = re.compile(r"\s[A-Za-z]\w*(\s.*)?$")
_COUNTER = re.compile(r"(?:^|;)\s*(hmvc|fmvn|made)\s+([^;\s]+)")
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+\.+")
_QUOTED = re.compile(r'"[^"]*"')


def plain_text(text: str) -> str:
    """Without what editors and web pages leave where nobody can see it, and with only one kind of line break."""
    for character in _UNSEEN + _LINE_BREAKS:
        text = text.replace(character, "\n" if character in _LINE_BREAKS else "")
    return text


def position_in(line: str, variant: GameSpec, *, counters: bool = True) -> str:
    """It isn't checked, and is empty if the line is blank or a comment. Of EPD's operations, only counters matter."""
    words, count = line.split(), fields_before_counters(variant)
    fields, rest = " ".join(words[:count]), " ".join(words[count:])
    given = dict(_COUNTER.findall(_QUOTED.sub("", rest))) if counters else {}
    if given and rest[0].isalpha():
        clock = "" if new_game(variant).clock() is None else f"{given.get('hmvc', 0)} "
        rest = f"{clock}{given.get('fmvn', 1)} {given.get('made', '')}"
    elif ";" in rest:
        rest = _OPERATION.sub("", f" {rest.partition(';')[0]}").lstrip()
    return _COMMENT.sub("", f"{fields} {rest}").rstrip()


@functools.cache
def fields_before_counters(variant: GameSpec) -> int:
    return sum(not field.isdigit() for field in new_game(variant).position().split())


def typed_moves(text: str) -> list[str]:
    """The words of a flag's line of moves, without the numbers that a copied one has."""
    return _MOVE_NUMBER.sub("", text).split()
