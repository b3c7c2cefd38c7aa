"""A position of any game as an SVG picture."""

import math
from collections.abc import Collection
from html import escape

from heterodox.variants.gesture import places_of
from heterodox.variants.picture import Picture
from heterodox.variants.spec import Art

from .arrows import Arrow, draw_arrow
from .art import definitions
from .flip import flip
from .shapes import CELL, FONT, MARGIN, PAPER, element, moved
from .squares import draw_floor, draw_pieces, grid_size
from .walls import POWERS_HEIGHT, POWERS_WIDTH, draw_powers, draw_walls

_MOST_IN_A_ROW = 4


def draw_boards(picture: Picture, art: Art, touched: Collection[str], *, flipped: bool) -> list[str]:
    """One picture for each level, for a page that lays them out, defines the pieces and draws on top of them.

    The top left corner of each board is the origin, and its floor, walls and pieces are groups of those classes.
    """
    picture = flip(picture) if flipped else picture
    columns, rows = grid_size(picture.grids[0], picture.style)
    box = f"{-MARGIN} {-MARGIN} {CELL * columns + 2 * MARGIN} {CELL * rows + 2 * MARGIN}"
    boards = []
    for level, grid in enumerate(picture.grids):
        layers = {
            "floor": draw_floor(grid, picture.style, art, touched, buried=level > 0, flipped=flipped),
            "walls": draw_walls(picture, touched),
            "pieces": draw_pieces(grid, art),
        }
        groups = "".join(element("g", layer, class_=name) for name, layer in layers.items())
        boards.append(element("svg", groups, viewBox=box, font_size=13))
    return boards


def draw_svg(
    picture: Picture,
    art: Art,
    touched: Collection[str] = (),
    title: str = "",
    *,
    arrows: Collection[Arrow] = (),
    with_art: bool = True,
    flipped: bool = False,
) -> str:
    """`touched` names the places of the last move. Unless `with_art`, the page around it must define the pieces."""
    picture = flip(picture) if flipped else picture
    columns, rows = grid_size(picture.grids[0], picture.style)
    in_a_row = math.ceil(len(picture.grids) / math.ceil(len(picture.grids) / _MOST_IN_A_ROW))
    pitch_x, pitch_y = CELL * columns + MARGIN + 10, CELL * rows + 2 * MARGIN
    top = MARGIN + (POWERS_HEIGHT - 10 if picture.powers else 0)
    left = MARGIN + (max(0, POWERS_WIDTH - CELL * columns) // 2 if picture.powers else 0)
    width = pitch_x * in_a_row + 2 * left - MARGIN - 10
    height = top - MARGIN + pitch_y * math.ceil(len(picture.grids) / in_a_row)

    boards, corners = [], []
    for level, grid in enumerate(picture.grids):
        layers = draw_floor(grid, picture.style, art, touched, buried=level > 0, flipped=flipped)
        layers += draw_walls(picture, touched)
        x, y = left + pitch_x * (level % in_a_row), top + pitch_y * (level // in_a_row)
        boards.append(moved(layers + draw_pieces(grid, art), x, y))
        corners.append((x, y))
    if arrows:
        middles = {
            name: (corners[place.level][0] + CELL * (place.x + 0.5), corners[place.level][1] + CELL * (place.y + 0.5))
            for name, place in places_of(picture).items()
        }
        boards += (draw_arrow(middles[arrow.tail], middles[arrow.head], arrow.colour) for arrow in arrows)
    if picture.powers:
        far, near = ("w", "b") if flipped else ("b", "w")
        boards.append(moved(draw_powers(far, picture.powers[far]), MARGIN, 6))
        boards.append(moved(draw_powers(near, picture.powers[near]), MARGIN, height))
        height += POWERS_HEIGHT + 6

    pieces = (square.piece for grid in picture.grids for square in grid.squares if square.piece)
    head = (element("title", escape(title)) if title else "") + (definitions(pieces, art) if with_art else "")
    return element(
        "svg",
        head + element("rect", width=width, height=height, rx=8, fill=PAPER) + "".join(boards),
        xmlns="http://www.w3.org/2000/svg",
        **{"xmlns:xlink": "http://www.w3.org/1999/xlink"},
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family=FONT,
        font_size=13,
        role="img",
    )
