"""XBoard's plies: what each does to its board, and which ones turn one picture into another.

An engine can't replace XBoard's board during a game. But XBoard takes a ply from an engine that supports `ping` for
either colour, as long as the colours alternate, so extra plies can mend the picture after a move.
"""

from collections.abc import Iterator
from typing import NamedTuple

import chess

Cell = tuple[int, int]
"""A file and a rank of XBoard's board, both from 0 at its lower left."""
Cells = dict[Cell, str]
"""The letter on each occupied cell. White's are capitals."""


class Ply(NamedTuple):
    """A move, a drop if it has no origin, or a pass if it has no target either."""

    origin: Cell | None = None
    target: Cell | None = None
    letter: str = ""
    """In lower case: what is dropped, or what the piece becomes."""
    via: Cell | None = None
    """A cell that the piece empties on its way."""
    castles: bool = False
    """Whether it is a king's move onto its own rook, which CECP writes as O-O or O-O-O."""


PASS = Ply()


def _owned(letter: str, side: chess.Color) -> str:
    return letter.upper() if side else letter.lower()


def after(cells: Cells, ply: Ply, side: chess.Color, previous: Ply = PASS) -> Cells:
    """XBoard's board after a ply. `previous` is the ply before it."""
    cells = dict(cells)
    if ply.via:
        cells.pop(ply.via, None)
    if ply.target is None:
        return cells
    piece = cells.pop(ply.origin) if ply.origin else ""
    if ply.origin and _looks_like_castling(piece, ply.origin, ply.target):
        (file, rank), step = ply.origin, 1 if ply.target > ply.origin else -1
        ahead = [cell for cell in cells if cell[1] == rank and (cell[0] - file) * step > 0]
        # XBoard takes the nearest piece for the rook, whatever it is.
        cells[ply.target[0] - step, rank] = cells.pop(min(ahead, key=lambda cell: abs(cell[0] - file)))
    if ply.origin and piece in "Pp" and ply.target not in cells:
        # It takes en passant only straight after the double step, which a series need not end with.
        beside = ply.target[0], ply.origin[1]
        if ply.target[1] != ply.origin[1] and previous.target == beside:
            cells.pop(beside, None)
    cells[ply.target] = _owned(ply.letter, side) or piece
    return cells


def _looks_like_castling(piece: str, origin: Cell, target: Cell) -> bool:
    return piece in "Kk" and origin[1] == target[1] and abs(origin[0] - target[0]) > 1


def _is_plain(piece: str, origin: Cell, target: Cell) -> bool:
    """Whether XBoard would move this piece to an empty cell, and do nothing else."""
    if piece in "Pp":
        return origin[0] == target[0] or (origin[1] == target[1] and abs(origin[0] - target[0]) == 1)
    return not _looks_like_castling(piece, origin, target)


def mend(cells: Cells, side: chess.Color, wanted: Cells, wanted_side: chess.Color, *, drops: bool) -> tuple[Ply, ...]:
    """The plies that lead from one picture and side to move to another. Two engines must find the same ones."""
    plies: list[Ply] = []
    while cells != wanted or side != wanted_side:
        ply = next(_improvements(cells, side, wanted, drops), PASS)
        if ply == PASS and plies[-1:] == [PASS]:
            raise ValueError("no plies lead to this picture")
        plies.append(ply)
        cells, side = after(cells, ply, side), not side
    return tuple(plies)


def _improvements(cells: Cells, side: chess.Color, wanted: Cells, drops: bool) -> Iterator[Ply]:
    """The side's plies that leave fewer cells wrong, best first."""
    wrong = sorted(cell for cell in cells if cells[cell] != wanted.get(cell))
    lacking = sorted(cell for cell in wanted if wanted[cell] != cells.get(cell))
    routes = [(a, b) for a in wrong for b in lacking if cells[a] == wanted[b] and _is_plain(cells[a], a, b)]
    ready = [cell for cell in lacking if cell not in cells and wanted[cell].isupper() == side]
    yield from (Ply(origin, target) for origin, target in sorted(routes, key=_length) if target in ready)
    if drops:
        yield from (Ply(None, cell, wanted[cell].lower()) for cell in ready)
    # A piece that has somewhere to go is spared while any piece can still get there.
    flowing = any(target not in cells for _, target in routes)
    spared = {origin for origin, _ in routes} if flowing or not drops else set()
    own = sorted(cell for cell in cells if cells[cell].isupper() == side)
    for victim in wrong:
        # A piece goes there and comes back. XBoard would take a visit to one of the same colour for castling.
        if victim not in spared and victim not in own:
            anchors = sorted(own, key=lambda cell: _length((cell, victim)))
            yield from (Ply(anchor, anchor, via=victim) for anchor in anchors)


def _length(route: tuple[Cell, Cell]) -> int:
    (x1, y1), (x2, y2) = route
    return abs(x1 - x2) + abs(y1 - y2)
