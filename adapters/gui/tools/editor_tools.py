"""What the editor's tools do to a picture. They know shapes, and no rules. The tool None takes things away."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from heterodox.variants.drawing.squares import grid_size
from heterodox.variants.editor import Editor, Tool
from heterodox.variants.errors import quote
from heterodox.variants.gesture import Gesture, Place, places_of
from heterodox.variants.picture import Mark, Picture, Pivot, Segment, Square

from ..messages import Refusal

_PIVOT = "pivot "  # a point and a cell share their names


def places(picture: Picture) -> dict[str, Place]:
    """The squares, and the places within the board's frame that are none."""
    width, height = grid_size(picture.grids[0], picture.style)
    return {name: place for name, place in places_of(picture).items() if place.x < width and place.y < height}


def known_name(typed: str, names: Collection[str]) -> str | None:
    """The name itself, or the only one that differs from it in letter case."""
    typed = typed.strip()
    alike = [name for name in names if name.lower() == typed.lower()]
    return typed if typed in names else alike[0] if len(alike) == 1 else None


def spots(editor: Editor, picture: Picture, tool: Tool | None) -> Iterator[Gesture]:
    """Where a tool can be used. Each one's `part` is its name."""
    everywhere, squares = places(picture), _squares(picture)
    if tool is None:
        marks = _marks(editor, "mark")
        filled = (name for name, square in squares.items() if square.piece or square.mark in marks)
        yield from (Gesture(name, "square", (everywhere[name],)) for name in filled)
        yield from (Gesture(run.name, "run", segments=(run,)) for run in (*picture.walls, *picture.gaps))
        yield from (_point(_PIVOT + pivot.name, pivot.x, pivot.y) for pivot in picture.pivots)
    elif tool.shape in ("wall", "gap"):
        yield from (Gesture(run.name, "run", segments=(run,)) for run in _runs(editor, picture, tool.length))
    elif tool.shape == "pivot":
        yield from (_point(name, place.x, place.y) for name, place in everywhere.items() if place.x and place.y)
    else:
        wanted = (name for name in everywhere if (name in squares) != (tool.shape == "square"))
        yield from (Gesture(name, "square", (everywhere[name],)) for name in wanted)


def used(editor: Editor, picture: Picture, tool: Tool | None, spot: Gesture) -> Picture:
    """A tool that is used where its like is takes that away."""
    if tool is None:
        return _erased(editor, picture, spot)
    if tool.shape in ("wall", "gap"):
        (run,) = spot.segments
        runs = picture.walls if tool.shape == "wall" else picture.gaps
        runs = tuple(other for other in runs if other != run) if run in runs else (*runs, run)
        return replace(picture, walls=runs) if tool.shape == "wall" else replace(picture, gaps=runs)
    if tool.shape == "pivot":
        pivot = Pivot(spot.part, spot.segments[0].x1, spot.segments[0].y1, tool.side or "")
        others = tuple(other for other in picture.pivots if other.side != pivot.side)
        return replace(picture, pivots=others if pivot in picture.pivots else (*others, pivot))
    if tool.shape == "square":
        return _square_moved(picture, lambda square: square.mark == tool.mark, spot.path[0])
    rivals = {other.piece for other in editor.tools if tool.only and other.only == tool.only}

    def change(square: Square) -> Square:
        if square.name != spot.part:
            return replace(square, piece=None) if square.piece in rivals else square
        if tool.shape == "mark":
            return replace(square, mark=None if square.mark == tool.mark else tool.mark)
        return replace(square, piece=None if square.piece == tool.piece else tool.piece)

    return _with_squares(picture, change)


def moved(editor: Editor, picture: Picture, origin: str, target: str) -> Picture:
    """A piece goes to another square, or a square that moves to a place that is none."""
    everywhere, squares = places(picture), _squares(picture)
    start, end = squares.get(known_name(origin, everywhere) or ""), known_name(target, everywhere)
    if start and end and end not in squares and start.mark in _marks(editor, "square"):
        return _square_moved(picture, lambda square: square is start, everywhere[end])
    if not (start and start.piece):
        raise Refusal(f"no piece stands on {quote(origin)}")
    if end not in squares:
        raise Refusal(f"{quote(target)} is no square")
    pieces = {start.name: None, end: start.piece}
    return _with_squares(picture, lambda square: replace(square, piece=pieces.get(square.name, square.piece)))


def cleared(editor: Editor, picture: Picture) -> Picture:
    marks = _marks(editor, "mark")
    return _with_squares(replace(picture, walls=(), gaps=(), pivots=()), lambda square: _emptied(square, marks))


def _erased(editor: Editor, picture: Picture, spot: Gesture) -> Picture:
    if spot.path:
        marks = _marks(editor, "mark")
        return _with_squares(picture, lambda square: _emptied(square, marks) if square.name == spot.part else square)
    return replace(
        picture,
        walls=tuple(run for run in picture.walls if run.name != spot.part),
        gaps=tuple(run for run in picture.gaps if run.name != spot.part),
        pivots=tuple(pivot for pivot in picture.pivots if _PIVOT + pivot.name != spot.part),
    )


def _emptied(square: Square, marks: Collection[Mark]) -> Square:
    return replace(square, piece=None, mark=None if square.mark in marks else square.mark)


def _marks(editor: Editor, shape: str) -> set[Mark]:
    return {tool.mark for tool in editor.tools if tool.shape == shape and tool.mark}


def _squares(picture: Picture) -> dict[str, Square]:
    return {square.name: square for grid in picture.grids for square in grid.squares}


def _with_squares(picture: Picture, change: Callable[[Square], Square]) -> Picture:
    grids = (replace(grid, squares=tuple(map(change, grid.squares))) for grid in picture.grids)
    return replace(picture, grids=tuple(grids))


def _square_moved(picture: Picture, is_meant: Callable[[Square], bool], to: Place) -> Picture:
    return _with_squares(picture, lambda old: replace(old, name=to.name, x=to.x, y=to.y) if is_meant(old) else old)


def _point(name: str, x: int, y: int) -> Gesture:
    return Gesture(name, "point", segments=(Segment(name, x, y, x, y),))


def _runs(editor: Editor, picture: Picture, length: int) -> Iterator[Segment]:
    """Each straight run of this length that doesn't lie on the edge."""
    width, height = grid_size(picture.grids[0], picture.style)
    across = (((x, y), (x + length, y)) for x in range(width - length + 1) for y in range(1, height))
    down = (((x, y), (x, y + length)) for x in range(1, width) for y in range(height - length + 1))
    for start, end in (*across, *down):
        yield Segment(editor.run_name(picture, start, end), *start, *end)
