"""The pictures of all of a record's positions, in little room.

A picture is cut into its SVG elements. A page holds each distinct element once, and a position holds only the changes
that turn the list of elements of the picture before it into its own.
"""

import difflib
import json
import re
from collections.abc import Iterator
from typing import Any

from heterodox.variants import Game
from heterodox.variants.drawing.svg import draw_svg
from heterodox.variants.gesture import places_of

from ..records.tree.commands import arrows_in
from ..records.tree.record import Node, Record

_ELEMENT_START = re.compile("<(?!/)")


class Frames:
    """Of one page. Its script rebuilds the pictures from what `data` returns for each game, taken in order."""

    def __init__(self) -> None:
        self._elements: dict[str, int] = {}

    def data(self, record: Record, numbers: dict[Node, int]) -> str:
        """JSON that is safe inside a script element. Each node gets its frame's number in `numbers`."""
        new_elements: list[str] = []
        frames = []
        shown: list[list[int]] = [[], []]
        for node, game, touched in _walk(record):
            numbers[node] = len(numbers)
            picture = game.picture()
            arrows = arrows_in(node.comments, places_of(picture)) if node.comments else ()
            drawn = (
                draw_svg(picture, record.spec.art, touched, arrows=arrows, with_art=False, flipped=side)
                for side in (False, True)
            )
            before, shown = shown, [self._number_elements(svg, new_elements) for svg in drawn]
            frames.append([numbers[node.parent or node], game.position(), *map(_changes, before, shown)])
        return json.dumps({"elements": new_elements, "frames": frames}, separators=(",", ":")).replace("<", "\\u003c")

    def _number_elements(self, svg: str, new_elements: list[str]) -> list[int]:
        elements = _ELEMENT_START.split(svg)
        for element in elements:
            if element not in self._elements:
                self._elements[element] = len(self._elements)
                new_elements.append(element)
        return [self._elements[element] for element in elements]


def _walk(record: Record) -> Iterator[tuple[Node, Game[Any], tuple[str, ...]]]:
    """Each node before those that follow it, with a game that stands there and the places that its move touched."""
    game = record.first_position()
    yield record, game, ()
    waiting = [iter(record.variations)]
    while waiting:
        if node := next(waiting[-1], None):
            move = game.parse_move(node.text)
            touched = game.touched(move)
            game.push(move)
            yield node, game, touched
            waiting.append(iter(node.variations))
        else:
            waiting.pop()
            if waiting:
                game.pop()


def _changes(old: list[int], new: list[int]) -> list[list[int]]:
    """Each is the arguments of JavaScript's `splice`. The last comes first, so that none shifts another's place."""
    edits = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [[start, end - start, *new[first:last]] for kind, start, end, first, last in edits[::-1] if kind != "equal"]
