"""The turns and reflections of the board that leave each side's bases where they are."""

import functools
import itertools
import re

from ..fields import read_rows, write_rows
from ..symmetry import Symmetry
from .rules import FlagGridRules

_SQUARE = re.compile(r"[a-i][1-9]")


@functools.cache
def symmetries_of(rules: FlagGridRules) -> tuple[Symmetry, ...]:
    _, *others = itertools.product((False, True), repeat=3)
    maps = (_images(rules, *changes) for changes in others)
    keeping = (images for images in maps if all(set(map(images.get, bases)) == bases for bases in rules.bases))
    return tuple(_symmetry(rules, images) for images in keeping)


def _images(rules: FlagGridRules, flips_files: bool, flips_ranks: bool, transposes: bool) -> dict[str, str]:
    """Where each square goes."""
    names, size, images = rules.squares, rules.size, {}
    for square, name in enumerate(names):
        y, x = divmod(square, size)
        x, y = size - 1 - x if flips_files else x, size - 1 - y if flips_ranks else y
        images[name] = names[size * x + y if transposes else size * y + x]
    return images


def _symmetry(rules: FlagGridRules, images: dict[str, str]) -> Symmetry:
    names, size = rules.squares, rules.size
    origins = {image: name for name, image in images.items()}
    sources = [names.index(origins[name]) for name in names]

    def position(text: str) -> str:
        rows, rest = text.split(" ", 1)
        old = "".join(read_rows(rows, size, size, "xoXOF"))
        new = "".join(old[source] for source in sources)
        return f"{write_rows(new[start : start + size] for start in range(0, len(new), size))} {rest}"

    return Symmetry(
        position,
        functools.partial(_SQUARE.sub, lambda square: images[square[0]]),
        functools.partial(_SQUARE.sub, lambda square: origins[square[0]]),
    )
