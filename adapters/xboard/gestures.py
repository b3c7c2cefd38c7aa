"""The plies by which a move is entered, whether a person clicks them or an engine sends them."""

import re
from typing import Any

from heterodox.variants import Game

from .layout import Layout
from .plies import PASS, Cell, Cells, Ply

_NOT_A_CHOICE = re.compile(r"[a-z][0-9]|[^a-z]")
_PUSH = ">"
_CHOICE_ORDER = "qrbn"

Gesture = tuple[Ply, ...]


def gesture(game: Game[Any], layout: Layout, cells: Cells, part: str) -> Gesture:
    """For one of `Game.next_parts`. It is one ply, which is repeated if there are several promotions to choose."""
    if not part:
        return (PASS,)
    move = game.parse_move(part)
    origin, target = (layout.places[name] for name in game.touched(move))
    if layout.margin and layout.lane(target) != target and layout.lane(target) not in cells:
        # Only a cage goes to a place of the ring that has none.
        origin, target = layout.lane(origin), target if _PUSH in part else layout.lane(target)
    return tuple(Ply(origin, target, letter) for letter in _NOT_A_CHOICE.sub("", part) or [""])


def picture_after(game: Game[Any], layout: Layout, text: str) -> Cells:
    game = game.fork()
    game.push(game.parse_move(text))
    return layout.cells(game.picture())


def choices(plies: list[Ply], target: Cell | None) -> str:
    """What a piece may become on this cell, for CECP's `choice`."""
    letters = {ply.letter for ply in plies if ply.target == target}
    return "".join(sorted(letters, key=_CHOICE_ORDER.find)).upper()


def markers(plies: list[Ply], layout: Layout, cells: Cells) -> Cells:
    """The colour, for CECP's `highlight`, of each cell where one piece's plies end."""
    colours: Cells = {}
    for ply in plies:
        assert ply.origin and ply.target
        if ply.letter:
            colours[ply.target] = "M" if len(choices(plies, ply.target)) > 1 else "B"
        elif ply.target in cells:
            colours[ply.target] = "R"
        else:
            leaves_lane = ply.origin not in layout.places.values() and ply.target in layout.places.values()
            colours[ply.target] = "G" if leaves_lane else "Y"
    return colours
