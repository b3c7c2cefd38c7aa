"""The commands that PGN embeds in comments: `[%eval]`, and the arrows and circles of `[%cal]` and `[%csl]`."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from heterodox.variants.drawing.arrows import COLOURS, Arrow

_COMMAND = re.compile(r"\[%(\w{1,20})\s([^\[\]]*)\]")
_EVALUATION = re.compile(
    r"(?:#(?P<mate>[-+]?[0-9]{1,9})|(?P<pawns>[-+]?[0-9]{0,9}\.?[0-9]{1,9}))(?:\s*,\s*(?P<depth>[0-9]{1,9}))?"
)
_COLOUR_OF_LETTER = {name[0].upper(): name for name in COLOURS}
_LONGEST_ARROW = 16


class Evaluation(NamedTuple):
    """From White's side."""

    value: float
    is_mate: bool
    """Whether `value` counts the turns to a win. Otherwise it is in pawns."""
    depth: int | None = None

    def __str__(self) -> str:
        return f"#{self.value:.0f}" if self.is_mate else f"{self.value:+.2f}"


def evaluation_in(comments: Iterable[str]) -> Evaluation | None:
    """The last one."""
    found = [each for text in _arguments(comments, "eval") if (each := _EVALUATION.fullmatch(text))]
    if not found:
        return None
    mate, pawns, depth = found[-1].group("mate", "pawns", "depth")
    return Evaluation(float(mate or pawns), bool(mate), int(depth) if depth else None)


def arrows_in(comments: Iterable[str], places: Collection[str]) -> list[Arrow]:
    """Those whose ends are among the places."""
    items = (item for text in _arguments(comments, "cal", "csl") for item in _items(text))
    return list(dict.fromkeys(arrow for item in items if (arrow := _read_arrow(item, places))))


def plain_text(comment: str, places: Collection[str]) -> str:
    """What a person reads. A command that is drawn leaves nothing, and any other leaves its argument."""

    def shown(found: re.Match[str]) -> str:
        name, argument = found[1].lower(), found[2].strip()
        if name in ("cal", "csl"):
            return ",".join(item for item in _items(argument) if not _read_arrow(item, places))
        return "" if name == "eval" and _EVALUATION.fullmatch(argument) else argument

    return _COMMAND.sub(shown, comment).strip()


def _arguments(comments: Iterable[str], *names: str) -> Iterator[str]:
    return (found[2].strip() for text in comments for found in _COMMAND.finditer(text) if found[1].lower() in names)


def _items(argument: str) -> list[str]:
    return argument.replace(",", " ").split()


def _read_arrow(item: str, places: Collection[str]) -> Arrow | None:
    """A colour's letter, and then one place or two. As in a move string, a level may be written once, at the end."""
    colour, ends = _COLOUR_OF_LETTER.get(item[0].upper()), item[1:]
    if colour is None or len(item) > _LONGEST_ARROW:
        return None
    if ends in places:
        return Arrow(ends, ends, colour)
    for tail, head in ((ends[:cut], ends[cut:]) for cut in range(1, len(ends))):
        if tail in places and head in places:
            same_level = tail + head[len(tail) :]
            return Arrow(same_level if same_level in places else tail, head, colour)
    return None
