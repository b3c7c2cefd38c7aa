"""How each game that XBoard can show is put to it."""

from collections.abc import Callable
from typing import NamedTuple

from heterodox.variants import PositionError
from heterodox.variants.fields import write_rows
from heterodox.variants.registry import Setting, Variant


def _graveyard_position(rows: list[str], side: str) -> str:
    # XBoard looks for rooks in the corners of the whole board, so its castling rights mean nothing.
    return f"{write_rows(row[:8] for row in rows)}|{write_rows(row[8:] for row in rows)} {side} KQkq"


def _slide_position(rows: list[str], side: str) -> str:
    inner = {(x, y): rows[y][x] for y in range(2, 8) for x in range(2, 9)}
    others = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row) if (x, y) not in inner}
    cages = []
    for handle in "Cc":
        found = [(x, y) for (x, y), letter in others.items() if letter == handle and (x in (0, 10) or y in (0, 9))]
        if len(found) != 1:
            raise PositionError("each side needs one cage in the outer lane")
        del others[found[0]]
        x, y = min(max(found[0][0], 1), 9), min(max(found[0][1], 1), 8)
        cages.append(f"{'abcdefghi'[x - 1]}{y}{others.pop((x, y), '.').strip('.')}")
    if set(others.values()) != {"."}:
        raise PositionError("a piece stands neither on the field nor in a cage")
    return f"{write_rows(row[2:9] for row in rows[2:8])} {side} {' '.join(cages)}"


def _flag_position(rows: list[str], side: str) -> str:
    return f"{write_rows(row.translate(str.maketrans('SsCcf', 'xoXOF')) for row in rows)} {side}"


class Recipe(NamedTuple):
    parent: str
    """The variant of XBoard's own whose habits the game borrows: only `lion` lets a person pass, and only `bughouse`
    lets a piece appear from nowhere. `giveaway` misses no king. With `normal`, XBoard knows the rules itself."""
    letters: str = "PNBRQK"
    """White's letters, in the order of XBoard's piece types. The last is always its king."""
    position: Callable[[list[str], str], str] | None = None
    """Makes a position string from XBoard's rows and side to move, unless its FEN is one already."""
    advice: str = ""
    """What a person can't guess."""

    @property
    def is_native(self) -> bool:
        return self.parent == "normal"

    @property
    def has_drops(self) -> bool:
        return self.parent == "bughouse"


_SERIES = Recipe("lion")

RECIPES = {
    "chess": Recipe("normal"),
    "graveyard": Recipe("bughouse", position=_graveyard_position, advice="The grey board is the graveyard."),
    "fair": Recipe("lion", advice="To end a turn after one move, click your opponent's clock."),
    "progressive": _SERIES,
    "scottish": _SERIES,
    "italian": _SERIES,
    "slide": Recipe(
        "bughouse",
        "PNBRQCK",
        _slide_position,
        "A cage stands just outside its place on the ring. Click it, then a yellow dot to move it or the green dot"
        " to insert it.",
    ),
    "flaggrid": Recipe("giveaway", ".....SCFK", _flag_position),
}

LETTERS = {"stone": "S", "carrier": "C", "flag": "F", "cage": "C"}
"""For the kinds in a `Picture` that are no chess pieces."""


def cannot_show(variant: Variant) -> str:
    return f"XBoard can't show {variant.title}; use heterodox gui"


def cannot_set(setting: Setting) -> str:
    return f"XBoard shows a game only with {setting.name} at {setting.default}; for any other number use heterodox gui"
