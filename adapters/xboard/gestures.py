"""The plies by which a move is entered, whether a person clicks them or an engine sends them."""

from collections.abc import Sequence
from typing import Any

from heterodox.variants import Game

from .layout import Layout
from .plies import PASS, Cell, Cells, Ply

_CHOICE_ORDER = "qrbn"

Gesture = tuple[Ply, ...]


def gestures(game: Game[Any], layout: Layout, done: Sequence[str], parts: Sequence[str]) -> dict[str, Gesture]:
    """For some of `Game.next_parts`. Each is one ply, which is repeated if there are several promotions to choose."""
    found: dict[str, Gesture] = {"": (PASS,)} if "" in parts else {}
    for pointed in game.gestures(done, [part for part in parts if part]):
        origin, target = layout.places[pointed.path[0].name], layout.places[pointed.path[-1].name]
        if len(pointed.path) == 1:
            dropped = layout.cells(game.picture_after([*done, pointed.part]))[target]
            found[pointed.part] = (Ply(None, target, dropped.lower()),)
            continue
        if pointed.kind in ("cage", "insertion"):
            origin, target = layout.lane(origin), target if pointed.kind == "insertion" else layout.lane(target)
        letters = [promoted.piece.symbol.lower() for promoted in pointed.promotions]
        found[pointed.part] = tuple(Ply(origin, target, letter) for letter in letters or [""])
    return found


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
