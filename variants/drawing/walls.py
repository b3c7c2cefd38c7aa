"""Draws what lies on the lines between cells, and the unused powers."""

from collections import Counter
from collections.abc import Collection

from heterodox.variants.picture import Picture, Segment

from .shapes import CELL, FAINT, INK, PAPER, SIDE_FILLS, element, label

POWERS_HEIGHT = 30
POWERS_WIDTH = 585
"""Room for every kind of power, so that a picture keeps its size as they are used."""

_WALL = "#7a4526"
_NEW_WALL = "#5f8a00"
_GAP = "#2f7fc1"
_JOINT = 5  # the room at each end of a piece, which shows where one ends and the next begins
_CHIP = 63


def _line(segment: Segment, **attributes: object) -> str:
    dx, dy = _JOINT * (segment.x2 > segment.x1), _JOINT * (segment.y2 > segment.y1)
    start, end = (
        f"{CELL * segment.x1 + dx} {CELL * segment.y1 + dy}",
        f"{CELL * segment.x2 - dx} {CELL * segment.y2 - dy}",
    )
    return element("path", d=f"M{start} {end}", stroke_linecap="round", **attributes)


def draw_walls(picture: Picture, touched: Collection[str]) -> str:
    parts = [
        _line(wall, stroke=_NEW_WALL if wall.name in touched else _WALL, stroke_width=7, class_="wall")
        for wall in picture.walls
    ]
    parts += (
        _line(
            gap, stroke=_NEW_WALL if gap.name in touched else _GAP, stroke_width=4, stroke_dasharray="0 7", class_="gap"
        )
        for gap in picture.gaps
    )
    parts += (
        element(
            "circle",
            cx=CELL * p.x,
            cy=CELL * p.y,
            r=7,
            fill=SIDE_FILLS[p.side],
            stroke=FAINT,
            stroke_width=2,
            class_="pivot",
        )
        for p in picture.pivots
    )
    return "".join(parts)


def draw_powers(side: str, powers: tuple[str, ...]) -> str:
    """One row, `POWERS_HEIGHT` high. A power that is there several times has their number at its corner."""
    middle = POWERS_HEIGHT / 2
    parts = [label("White" if side == "w" else "Black", 0, middle, font_weight="bold", fill=INK)]
    for place, (name, count) in enumerate(Counter(powers).items()):
        x = 54 + (_CHIP + 4) * place
        parts.append(element("rect", x=x, y=4, width=_CHIP, height=22, rx=11, fill=SIDE_FILLS[side], stroke=FAINT))
        ink = INK if side == "w" else SIDE_FILLS["w"]
        parts.append(label(name, x + _CHIP / 2, middle - 0.5, text_anchor="middle", font_size=12, fill=ink))
        if count > 1:
            parts.append(element("circle", cx=x + _CHIP - 4, cy=4, r=7, fill=PAPER, stroke=FAINT))
            parts.append(label(str(count), x + _CHIP - 4, 3.5, text_anchor="middle", font_size=11, fill=INK))
    if not powers:
        parts.append(label("no powers left", 54, middle, fill=FAINT))
    return element("g", "".join(parts), class_="powers")
