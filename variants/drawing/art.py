"""The pieces and marks. Each piece is defined once in a document, and used wherever it stands."""

import re
from collections.abc import Iterable

import chess
import chess.svg

from heterodox.variants.picture import Mark, Piece
from heterodox.variants.spec import Art

from .shapes import CELL, INK, SIDE_FILLS, cell, element

_CHESS_KINDS = [chess.piece_name(piece_type) for piece_type in chess.PIECE_TYPES]
_STONE = element("circle", cx=22.5, cy=22.5, r=17.5, fill="{own}", stroke="#1d1b18", stroke_width=1.5)
_PLAIN_MARK = cell(0, 0, 4, rx=5, fill="{own}", stroke=INK, opacity=0.6)
_NO_SIDE = "#a9b394"


def coloured(drawing: str, side: str | None) -> str:
    """A drawing of a spec's `Art`, for one side or for neither."""
    if side is None:
        return drawing.format(own=_NO_SIDE, other=INK)
    return drawing.format(own=SIDE_FILLS[side], other=SIDE_FILLS["b" if side == "w" else "w"])


def draw_mark(mark: Mark, art: Art) -> str:
    return coloured(art.marks.get(mark.kind, _PLAIN_MARK), mark.side)


def _name(piece: Piece, art: Art) -> str:
    """A piece that has no drawing of its own is shown as a stone."""
    is_drawn = piece.kind in art.pieces or (piece.side and piece.kind in _CHESS_KINDS)
    return f"heterodox-{piece.side or 'loose'}-{piece.kind if is_drawn else 'stone'}"


def draw_piece(piece: Piece, art: Art) -> str:
    if piece.side is None or piece.kind not in _CHESS_KINDS:
        return coloured(art.pieces.get(piece.kind, _STONE), piece.side)
    symbol = chess.Piece(chess.PIECE_NAMES.index(piece.kind), piece.side == "w").symbol()
    drawing = re.sub(r' (?:id|class)="[^"]*"', "", chess.svg.PIECES[symbol])
    # A page with a strict content security policy would ignore `style`.
    return re.sub(r'style="fill:([^;]*); stroke:([^;]*);"', r'fill="\1" stroke="\2"', drawing)


def definitions(pieces: Iterable[Piece], art: Art) -> str:
    unique = {_name(piece, art): piece for piece in pieces}
    return element("defs", "".join(element("g", draw_piece(unique[name], art), id=name) for name in sorted(unique)))


def all_definitions(arts: Iterable[Art]) -> str:
    """Of every piece that these games can have, for a page that shows many positions."""
    drawings = {kind: drawing for art in arts for kind, drawing in art.pieces.items()}
    chessmen = [Piece(kind, side, "") for kind in _CHESS_KINDS for side in "wb"]
    others = [Piece(kind, side, "") for kind in ("stone", *drawings) for side in ("w", "b", None)]
    return definitions([*chessmen, *others], Art(pieces=drawings))


def place(piece: Piece, art: Art, x: int, y: int) -> str:
    # Both spellings of the link, since some editors know only the older one.
    link = f"#{_name(piece, art)}"
    return element("use", href=link, x=CELL * x, y=CELL * y, **{"xlink:href": link})
