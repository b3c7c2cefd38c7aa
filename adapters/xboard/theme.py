"""The piece images and the board texture with which XBoard draws a game."""

import functools
import itertools
import struct
import zlib
from pathlib import Path

from heterodox.variants.drawing.art import coloured, draw_piece
from heterodox.variants.drawing.shapes import CELL, DARK, LIGHT, SIDE_FILLS, element
from heterodox.variants.picture import Picture, Piece
from heterodox.variants.spec import Art

from .layout import Layout
from .plies import Cell

# What XBoard calls the images of its piece types, in its order.
_IMAGE_NAMES = ("Pawn", "Knight", "Bishop", "Rook", "Queen", "Advisor", "Elephant", "Archbishop")
_BURIED = ("#dde0e3", "#8f9aa6")
_LANE, _RING = "#8f9d8a", "#c8cfbd"
_PIXELS, _STRIPE = 192, 4

Paint = tuple[str, ...]
"""The colours of a tile. Several take turns, in nested squares."""


def write_pieces(folder: Path, layout: Layout, picture: Picture, art: Art) -> bool:
    """Draws the pieces that chess doesn't have, and returns whether there are any."""
    config = layout.config
    pieces = [square.piece for grid in picture.grids for square in grid.squares if square.piece]
    neutral = {piece.kind for piece in pieces if piece.side is None}
    for kind, letter in config.kinds.items():
        name = _IMAGE_NAMES[config.letters.index(letter)]
        for side, colour in (("w", "White"), ("b", "Black")):
            # XBoard has no pieces of neither side, so those pass for White's.
            piece = Piece(kind, None if kind in neutral else side, "")
            drawing = coloured(config.images[kind], side) if kind in config.images else draw_piece(piece, art)
            image = element("svg", drawing, width=CELL, height=CELL, xmlns="http://www.w3.org/2000/svg")
            (folder / f"{colour}{name}.svg").write_text(image, encoding="utf-8")
    return bool(config.kinds)


def write_texture(folder: Path, layout: Layout, picture: Picture) -> Path:
    """One tile for each square. XBoard shows the middle of a tile, so each must look right however it is cropped.

    A name that ends in the board's size would have XBoard scale the image, but it may do so before it knows that size.
    """
    paints: dict[Cell, Paint] = dict.fromkeys(layout.places.values(), (_RING,))
    for level, grid in enumerate(picture.grids):
        for square in grid.squares:
            shade = (square.x + square.y) % 2 if picture.style == "checkered" else 0
            colour, mark = (_BURIED if level else (LIGHT, DARK))[shade], square.mark
            if mark is None:
                paints[layout.places[square.name]] = (colour,)
            elif mark.kind != "cage":
                paints[layout.places[square.name]] = (SIDE_FILLS[mark.side or "w"], DARK)
    rows = []
    for y in reversed(range(layout.height)):
        tiles = [_tile(paints.get((x, y), (_LANE,))) for x in range(layout.width)]
        rows += [b"".join(lines) for lines in zip(*tiles, strict=True)]
    path = folder / "board.png"
    path.write_bytes(_png(rows))
    return path


@functools.cache
def _tile(paint: Paint) -> list[bytes]:
    lines = [bytearray(3 * _PIXELS) for _ in range(_PIXELS)]
    for inset, colour in zip(range(0, _PIXELS // 2, _STRIPE), itertools.cycle(paint)):
        for line in lines[inset : _PIXELS - inset]:
            line[3 * inset : 3 * (_PIXELS - inset)] = bytes.fromhex(colour[1:]) * (_PIXELS - 2 * inset)
    return list(map(bytes, lines))


def _png(rows: list[bytes]) -> bytes:
    """From rows of 8-bit RGB."""
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", len(rows[0]) // 3, len(rows), 8, 2, 0, 0, 0),
        b"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows), 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
