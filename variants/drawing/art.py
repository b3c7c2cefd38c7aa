"""The pieces and marks. Each piece is defined once in a document, and used wherever it stands."""

import re
from collections.abc import Iterable

import chess
import chess.svg

from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.picture import Mark, Piece

from .shapes import CELL, INK, SIDE_FILLS, cell, element

_CHESS_KINDS = [chess.piece_name(piece_type) for piece_type in chess.PIECE_TYPES]
_STONE = element("circle", cx=22.5, cy=22.5, r=17.5, fill="{own}", stroke="#1d1b18", stroke_width=1.5)
_PLAIN_MARK = cell(0, 0, 4, rx=5, fill="{own}", stroke=INK, opacity=0.6)
_NO_SIDE = "#a9b394"

_PIECES = {"stone": _STONE} | {kind: art for spec in BUILT_IN for kind, art in spec.art.pieces.items()}
_MARKS = {kind: art for spec in BUILT_IN for kind, art in spec.art.marks.items()}

ALL_PIECES = [
    *(Piece(kind, side, "") for kind in _CHESS_KINDS for side in "wb"),
    *(Piece(kind, side, "") for kind in _PIECES for side in ("w", "b", None)),
]


def coloured(art: str, side: str | None) -> str:
    """A drawing of a spec's `Art`, for one side or for neither."""
    if side is None:
        return art.format(own=_NO_SIDE, other=INK)
    return art.format(own=SIDE_FILLS[side], other=SIDE_FILLS["b" if side == "w" else "w"])


def draw_mark(mark: Mark) -> str:
    return coloured(_MARKS.get(mark.kind, _PLAIN_MARK), mark.side)


def _name(piece: Piece) -> str:
    """A piece that has no drawing of its own is shown as a stone."""
    is_drawn = piece.kind in _PIECES or (piece.side and piece.kind in _CHESS_KINDS)
    return f"heterodox-{piece.side or 'loose'}-{piece.kind if is_drawn else 'stone'}"


def draw_piece(piece: Piece) -> str:
    if piece.side is None or piece.kind not in _CHESS_KINDS:
        return coloured(_PIECES.get(piece.kind, _STONE), piece.side)
    symbol = chess.Piece(chess.PIECE_NAMES.index(piece.kind), piece.side == "w").symbol()
    drawing = re.sub(r' (?:id|class)="[^"]*"', "", chess.svg.PIECES[symbol])
    # A page with a strict content security policy would ignore `style`.
    return re.sub(r'style="fill:([^;]*); stroke:([^;]*);"', r'fill="\1" stroke="\2"', drawing)


def definitions(pieces: Iterable[Piece]) -> str:
    unique = {_name(piece): piece for piece in pieces}
    return element("defs", "".join(element("g", draw_piece(unique[name]), id=name) for name in sorted(unique)))


def place(piece: Piece, x: int, y: int) -> str:
    # Both spellings of the link, since some editors know only the older one.
    link = f"#{_name(piece)}"
    return element("use", href=link, x=CELL * x, y=CELL * y, **{"xlink:href": link})
