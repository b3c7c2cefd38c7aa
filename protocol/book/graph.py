"""A book's positions and the turns between them, as they are stored.

A position is stored without its past. So its proof is about the game without the draws by repetition and by the clock,
and `reader` decides whether it holds in a real one.
"""

import hashlib
from typing import Any, NamedTuple

from heterodox.variants import Game
from heterodox.variants.symmetry import IDENTITY, Symmetry

from .file import BookFile

WON, DRAWN, LOST = 1, 0, -1
"""The proofs, for the side to move."""
DECIDED = 20_000
"""The score of a win, proved or only likely."""

_KEY_BYTES = 16
_POSITION = "p.id, p.score, p.proof, p.plies, p.nodes, p.lines, p.rest, p.complete, p.games"
_TURN = "t.turn, t.repeats, t.games, t.wins, t.draws, t.losses"
_OPTIONAL = ("score", "proof", "rest")


class Position(NamedTuple):
    id: int
    score: int | None
    """In centipawns, for the side to move. None until it is searched."""
    proof: int | None
    plies: int
    """A proved win or loss takes at most so many turns, those of both sides together."""
    nodes: int
    """The work on it and below it."""
    lines: int
    """How many its widest search asked for. With 0, its score is an estimate, and not that of its turns."""
    rest: int | None
    """The score of that search's last line, which no turn that it left out seemed to beat."""
    complete: int
    """Whether all of its turns are stored."""
    games: int


class Edge(NamedTuple):
    """A turn, and the position that it leads to."""

    child: Position
    turn: str
    """In the mirror image of its position that is stored."""
    repeats: int
    """Whether it closes a circle. The others form none, so scores are backed up along them."""
    games: int
    wins: int
    draws: int
    losses: int


class Found(NamedTuple):
    position: Position
    symmetry: Symmetry
    """From the game's position to the one that is stored."""


def key_of(bare_position: str) -> bytes:
    return hashlib.blake2b(bare_position.encode(), digest_size=_KEY_BYTES).digest()


def images_of(game: Game[Any]) -> list[tuple[str, Symmetry]]:
    """The bare position, and then its mirror images."""
    bare = game.bare_position()
    return [(symmetry.position(bare), symmetry) for symmetry in (IDENTITY, *game.symmetries())]


def identity_of(game: Game[Any]) -> str:
    """Equal for all positions that a book takes for one."""
    return min(image for image, _ in images_of(game))


def find(file: BookFile, game: Game[Any]) -> Found | None:
    """Every image is tried, so that it doesn't matter which came first, nor which symmetries its writer knew."""
    for image, symmetry in images_of(game):
        for row in file.execute(f"SELECT {_POSITION} FROM positions p WHERE key = ?", key_of(image)).fetchall():
            return Found(_position(file, row), symmetry)
    return None


def position_at(file: BookFile, number: int) -> Position:
    rows = file.execute(f"SELECT {_POSITION} FROM positions p WHERE id = ?", number).fetchall()
    if not rows:
        raise file.damage("a position is missing")
    return _position(file, rows[0])


def edges_of(file: BookFile, parent: int) -> list[Edge]:
    query = f"SELECT {_POSITION}, {_TURN} FROM turns t JOIN positions p ON p.id = t.child WHERE t.parent = ?"
    width, edges = len(Position._fields), []
    for row in file.execute(query, parent).fetchall():
        turn, *counts = row[width:]
        if type(turn) is not str or any(type(count) is not int for count in counts):
            raise file.damage("a turn has a value of the wrong type")
        edges.append(Edge(_position(file, row[:width]), turn, *counts))
    return edges


def _position(file: BookFile, row: tuple[Any, ...]) -> Position:
    """SQLite takes any type in any column."""
    for name, value in zip(Position._fields, row, strict=True):
        if type(value) is not int and not (value is None and name in _OPTIONAL):
            raise file.damage(f"a position's {name} is no number")
        if name not in _OPTIONAL and (value or 0) < 0:
            raise file.damage(f"a position's {name} is below 0")
    return Position(*row)
