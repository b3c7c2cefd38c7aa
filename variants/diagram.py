"""Text diagrams, drawn from a picture."""

from .picture import Grid, Mark, Picture, Segment, Square

_GRIDS_PER_ROW = 3
_BRACKETS = {Mark("cage", "w"): "[]", Mark("cage", "b"): "()"}
_FLOORS = {"w": ":", "b": ";", None: "#"}
"""For any other mark, by its side."""


def diagram(picture: Picture) -> str:
    lines = _walled(picture) if picture.style == "lines" else _side_by_side(picture.grids)
    for side, name in (("w", "White"), ("b", "Black")):
        if side in picture.powers:
            lines.append(f"{name}'s powers: {', '.join(picture.powers[side]) or 'none'}")
    return "\n".join(line.rstrip() for line in lines)


def _symbol(square: Square, empty: str) -> str:
    if square.piece:
        return square.piece.symbol
    return _floor(square.mark) if square.mark else empty


def _floor(mark: Mark) -> str:
    return " " if mark in _BRACKETS else _FLOORS[mark.side]


def _side_by_side(grids: tuple[Grid, ...]) -> list[str]:
    lines: list[str] = []
    for first in range(0, len(grids), _GRIDS_PER_ROW):
        if lines:
            lines.append("")
        drawn = [_squares(grid) for grid in grids[first : first + _GRIDS_PER_ROW]]
        lines += ["   ".join(parts) for parts in zip(*drawn, strict=True)]
    return lines


def _squares(grid: Grid) -> list[str]:
    # Two cages can be neighbours, so a board with cages needs room for two brackets between its squares.
    pitch = 3 if any(square.mark in _BRACKETS for square in grid.squares) else 2
    width = pitch * len(grid.columns) + 3
    canvas = [list(label.ljust(width)) for label in grid.rows]
    for square in grid.squares:
        row, x = canvas[square.y], pitch * square.x + 3
        row[x] = _symbol(square, ".")
        if square.mark in _BRACKETS:
            row[x - 1], row[x + 1] = _BRACKETS[square.mark][0], _BRACKETS[square.mark][1]
    title = [f"   {grid.title}"] if grid.title else []
    files = "   " + (" " * (pitch - 1)).join(grid.columns)
    return [line.ljust(width) for line in (*title, *map("".join, canvas), files)]


def _walled(picture: Picture) -> list[str]:
    """Each cell is four characters wide and two high, with the points at its corners."""
    grid = picture.grids[0]
    canvas = [[" "] * (4 * len(grid.columns) - 3) for _ in range(2 * len(grid.rows) - 1)]
    for row in canvas[::2]:
        row[::4] = "." * len(grid.columns)

    def stroke(segment: Segment, across: str, down: str) -> None:
        for x in range(4 * segment.x1 + 1, 4 * segment.x2):
            canvas[2 * segment.y1][x] = across
        for y in range(2 * segment.y1 + 1, 2 * segment.y2):
            canvas[y][4 * segment.x1] = down

    for wall in picture.walls:
        stroke(wall, "-", "|")
    for gap in picture.gaps:
        stroke(gap, "~", ":")
    for pivot in picture.pivots:
        canvas[2 * pivot.y][4 * pivot.x] = pivot.side
    for square in grid.squares:
        canvas[2 * square.y + 1][4 * square.x + 2] = _symbol(square, " ")
        if square.piece and square.mark:
            canvas[2 * square.y + 1][4 * square.x + 3] = _floor(square.mark)
    labels = [" " if y % 2 else grid.rows[y // 2] for y in range(len(canvas))]
    body = [f"{label}  {''.join(row)}" for label, row in zip(labels, canvas, strict=True)]
    return ["   " + "   ".join(grid.columns), *body]
