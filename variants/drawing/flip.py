"""A picture as Black sees it."""

from dataclasses import replace

from heterodox.variants.picture import Grid, Picture, Segment

from .squares import grid_size


def flip(picture: Picture) -> Picture:
    """Each board is turned half way round. The levels keep their order."""
    width, height = grid_size(picture.grids[0], picture.style)

    def grid(old: Grid) -> Grid:
        squares = tuple(replace(square, x=width - 1 - square.x, y=height - 1 - square.y) for square in old.squares)
        return Grid(old.columns[::-1], old.rows[::-1], squares, old.title)

    def segment(old: Segment) -> Segment:
        return Segment(old.name, width - old.x2, height - old.y2, width - old.x1, height - old.y1)

    return replace(
        picture,
        grids=tuple(map(grid, picture.grids)),
        walls=tuple(map(segment, picture.walls)),
        gaps=tuple(map(segment, picture.gaps)),
        pivots=tuple(replace(pivot, x=width - pivot.x, y=height - pivot.y) for pivot in picture.pivots),
    )
