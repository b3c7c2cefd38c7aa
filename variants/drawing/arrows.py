"""Arrows and circles that an annotator draws on a position."""

import math
from typing import NamedTuple

from .shapes import CELL, element

Point = tuple[float, float]

COLOURS = {"green": "#15781b", "red": "#b02020", "yellow": "#f5b400", "blue": "#1a4fb0"}

_OPACITY = 0.75
_SHAFT = 4  # this and the head are half widths
_HEAD = 11
_HEAD_LENGTH = 19
_RING = 3.5


class Arrow(NamedTuple):
    """Its ends are places, named as in `Game.touched`. If they are the same, it is a circle."""

    tail: str
    head: str
    colour: str = "green"


def draw_arrow(tail: Point, head: Point, colour: str) -> str:
    """The points are the middles of squares."""
    paint = COLOURS[colour]
    if tail == head:
        ring = {"r": (CELL - _RING) / 2 - 1, "fill": "none", "stroke": paint, "stroke_width": _RING}
        return element("circle", cx=head[0], cy=head[1], **ring, opacity=_OPACITY, class_="circle")
    length = math.dist(tail, head)
    dx, dy = (head[0] - tail[0]) / length, (head[1] - tail[1]) / length
    neck = length - _HEAD_LENGTH
    side = [(0, _SHAFT), (neck, _SHAFT), (neck, _HEAD)]
    outline = [*side, (length, 0), *((along, -across) for along, across in reversed(side))]
    points = (f"{tail[0] + dx * a - dy * b:.1f},{tail[1] + dy * a + dx * b:.1f}" for a, b in outline)
    return element("polygon", points=" ".join(points), fill=paint, opacity=_OPACITY, class_="arrow")
