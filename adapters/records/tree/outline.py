"""The order in which a record's tree is written out, as PGN or as a page.

A variation follows the whole turn that it replaces. One that branches off inside a series repeats the series' first
moves, so that every variation begins with a turn's beginning.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import chess

from .record import DEEPEST_VARIATION, Node, Record, turns_of


class Line(NamedTuple):
    first: Node | None
    number: int
    shared: tuple[Node, ...] = ()
    """The moves of its first turn that come before `first`, and belong to another line."""
    depth: int = 0


class WrittenTurn(NamedTuple):
    number: int
    side: chess.Color
    shared: tuple[Node, ...]
    own: list[Node]
    variations: list[Line]


def main_line(record: Record) -> Line:
    return Line(record.next(), record.first_number)


def written_turns(line: Line) -> Iterator[WrittenTurn]:
    """Raises `ValueError` for a line that is nested too deeply to be read again."""
    if line.depth > DEEPEST_VARIATION:
        raise ValueError(f"variations can be nested at most {DEEPEST_VARIATION} deep")
    if line.first is None:
        return
    shared = line.shared
    for number, side, own in turns_of(itertools.chain([line.first], line.first.mainline()), line.number):
        variations = [
            Line(other, number, (*shared, *own[:place]), line.depth + 1)
            for place, node in enumerate(own)
            if node.parent and node is node.parent.next()
            for other in node.parent.variations[1:]
        ]
        yield WrittenTurn(number, side, shared, own, variations)
        shared = ()
