"""How a person points out one part of a move on a picture, in terms that need no knowledge of the game."""

import functools
from dataclasses import dataclass

from .picture import Picture, Piece, Segment


@dataclass(frozen=True)
class Place:
    """A square of the grid `level`, or somewhere beside the squares that a move can go to."""

    name: str
    level: int
    x: int
    y: int


@dataclass
class PlacedPiece:
    place: Place
    piece: Piece


@dataclass
class Gesture:
    part: str
    kind: str
    """`move` for a piece or stone, or the game's own word, such as `insertion`, `steps`, `wall` or a power."""
    path: tuple[Place, ...] = ()
    """Where something starts, pauses and ends; or the one place where something is put."""
    segments: tuple[Segment, ...] = ()
    """What is built, opened or turned, as it lies afterwards."""
    promotions: tuple[PlacedPiece, ...] = ()


def places_of(picture: Picture) -> dict[str, Place]:
    """By name. A place of the first grid that is no square is named by its column and row."""
    places = dict(_crossings(picture.grids[0].columns, picture.grids[0].rows))
    for level, grid in enumerate(picture.grids):
        for square in grid.squares:
            places[square.name] = _shared_place(square.name, level, square.x, square.y)
    return places


_shared_place = functools.cache(Place)


@functools.cache
def _crossings(columns: tuple[str, ...], rows: tuple[str, ...]) -> dict[str, Place]:
    places = (Place(column + row, 0, x, y) for x, column in enumerate(columns) for y, row in enumerate(rows))
    return {place.name: place for place in places}
