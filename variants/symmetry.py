"""Mirror images: ways to turn a game's strings into those of a position that plays exactly alike."""

import re
from collections.abc import Callable
from typing import NamedTuple

_SQUARE_FILE = re.compile(r"[a-i](?=[1-9])")


class Symmetry(NamedTuple):
    """It keeps the sides' colours. A turn's image is legal, but may not be spelt as the rules would write it."""

    position: Callable[[str], str]
    turn: Callable[[str], str]
    turn_back: Callable[[str], str]
    """The inverse of `turn`."""


IDENTITY = Symmetry(str, str, str)


def mirrored_files(text: str, files: str) -> str:
    """Every square that the text names, from left to right."""
    return _SQUARE_FILE.sub(lambda file: files[-1 - files.index(file[0])], text)


def mirrored_rows(boards: str) -> str:
    """A board as in FEN, or several joined by `|`, from left to right."""
    return re.sub(r"[^/|]+", lambda row: row[0][::-1], boards)
