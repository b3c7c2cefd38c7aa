"""Draws one board: its squares or cells, their marks, the coordinates and the pieces."""

from collections.abc import Collection

from heterodox.variants.picture import Grid, Square
from heterodox.variants.spec import Art

from .art import draw_mark, place
from .shapes import CELL, DARK, FAINT, HIGHLIGHT, INK, LIGHT, MARGIN, cell, element, label, moved

_BURIED = ("#dde0e3", "#8f9aa6")
_RING = "#e9e3d5"
_LINES = "#c9b694"


def grid_size(grid: Grid, style: str) -> tuple[int, int]:
    """In squares."""
    return len(grid.columns) - (style == "lines"), len(grid.rows) - (style == "lines")


def draw_floor(grid: Grid, style: str, art: Art, touched: Collection[str], *, buried: bool, flipped: bool) -> str:
    """Everything that lies under the pieces."""
    width, height = grid_size(grid, style)
    light, dark = _BURIED if buried else (LIGHT, DARK)
    fixed = [square for square in grid.squares if not (square.mark and square.mark.kind == "cage")]
    parts = [element("rect", width=CELL * width, height=CELL * height, fill=_RING), _area(fixed, light)]
    if style == "checkered":
        shift = (width + height) * flipped  # a square keeps its colour when the board is turned
        parts.append(_area([square for square in fixed if (square.x + square.y + shift) % 2], dark))
    else:
        across = "".join(f"M0 {CELL * y}h{CELL * width}" for y in range(1, height))
        down = "".join(f"M{CELL * x} 0v{CELL * height}" for x in range(1, width))
        parts.append(element("path", d=across + down, stroke=_LINES, fill="none"))
    parts.append(element("rect", width=CELL * width, height=CELL * height, fill="none", stroke=FAINT, stroke_width=1.5))
    parts += (_mark(square, art) for square in grid.squares)
    # A cage may have left a place that is no square now.
    places = {file + rank: (x, y) for x, file in enumerate(grid.columns) for y, rank in enumerate(grid.rows)}
    places = ({} if buried else places) | {square.name: (square.x, square.y) for square in grid.squares}
    parts += (cell(*at, fill=HIGHLIGHT, opacity=0.45, class_="last") for name, at in places.items() if name in touched)
    return "".join(parts) + _coordinates(grid, style)


def draw_pieces(grid: Grid, art: Art) -> str:
    return "".join(place(square.piece, art, square.x, square.y) for square in grid.squares if square.piece)


def _area(squares: list[Square], fill: str) -> str:
    path = "".join(f"M{CELL * square.x} {CELL * square.y}h{CELL}v{CELL}h-{CELL}z" for square in squares)
    return element("path", d=path, fill=fill)


def _mark(square: Square, art: Art) -> str:
    if square.mark is None:
        return ""
    return moved(element("g", draw_mark(square.mark, art), class_=square.mark.kind), CELL * square.x, CELL * square.y)


def _coordinates(grid: Grid, style: str) -> str:
    shift = 0 if style == "lines" else CELL / 2
    bottom = CELL * grid_size(grid, style)[1] + MARGIN / 2
    labels = [label(name, CELL * x + shift, bottom) for x, name in enumerate(grid.columns)]
    labels += (label(name, -MARGIN / 2, CELL * y + shift) for y, name in enumerate(grid.rows))
    if grid.title:
        labels.append(label(grid.title, CELL * len(grid.columns) / 2, -MARGIN / 2, font_weight="bold", fill=INK))
    return element("g", "".join(labels), fill=FAINT, text_anchor="middle")
