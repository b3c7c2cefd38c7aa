"""The pieces. Each is defined once in a document, and used wherever it stands."""

import re
from collections.abc import Iterable

import chess
import chess.svg

from heterodox.variants.picture import Piece

from .shapes import CELL, SIDE_FILLS, element

_CHESS_KINDS = [chess.piece_name(piece_type) for piece_type in chess.PIECE_TYPES]
ALL_PIECES = [
    *(Piece(kind, side, "") for kind in (*_CHESS_KINDS, "stone", "carrier") for side in "wb"),
    Piece("flag", None, ""),
]


def _name(piece: Piece) -> str:
    return f"heterodox-{piece.side or 'loose'}-{piece.kind}"


def _flag(pole: str) -> str:
    return element("path", d="M17 11 34 17.5 17 24z", fill="#d9402b") + element(
        "path", d="M17 10.5V35", stroke=pole, stroke_width=2.2, stroke_linecap="round"
    )


def _drawing(piece: Piece) -> str:
    if piece.side is None:
        return _flag("#3b342b")
    if piece.kind in _CHESS_KINDS:
        symbol = chess.Piece(chess.PIECE_NAMES.index(piece.kind), piece.side == "w").symbol()
        drawing = re.sub(r' (?:id|class)="[^"]*"', "", chess.svg.PIECES[symbol])
        # A page with a strict content security policy would ignore `style`.
        return re.sub(r'style="fill:([^;]*); stroke:([^;]*);"', r'fill="\1" stroke="\2"', drawing)
    stone = element("circle", cx=22.5, cy=22.5, r=17.5, fill=SIDE_FILLS[piece.side], stroke="#1d1b18", stroke_width=1.5)
    return stone + (_flag(SIDE_FILLS["b" if piece.side == "w" else "w"]) if piece.kind == "carrier" else "")


def definitions(pieces: Iterable[Piece]) -> str:
    unique = {_name(piece): piece for piece in pieces}
    return element("defs", "".join(element("g", _drawing(unique[name]), id=name) for name in sorted(unique)))


def place(piece: Piece, x: int, y: int) -> str:
    # Both spellings of the link, since some editors know only the older one.
    link = f"#{_name(piece)}"
    return element("use", href=link, x=CELL * x, y=CELL * y, **{"xlink:href": link})
