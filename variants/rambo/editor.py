"""The editor of Rambo Walls positions."""

from collections.abc import Iterable, Mapping

from ..editor import NUMBER, SIDE, Editor, Fact, Tool, fields_of
from ..errors import PositionError
from ..fields import side_letter, side_name
from ..picture import Mark, Picture
from .game import PAWNS
from .grid import COLUMNS, ROWS
from .state import POWERS


class RamboEditor(Editor):
    tools = (
        *(Tool(f"{side_name(color)} pawn", "piece", pawn, only=side_name(color)) for color, pawn in PAWNS.items()),
        Tool("Obstacle", "mark", mark=Mark("obstacle")),
        Tool("Wall of one unit", "wall", length=1),
        Tool("Wall of two units", "wall", length=2),
        Tool("Wall of three units", "wall", length=3),
        Tool("Gap", "gap"),
        *(Tool(f"{side_name(color)} pivot", "pivot", side=side_letter(color)) for color in PAWNS),
    )
    facts = (
        SIDE,
        Fact("white", "White's unused powers", "letters", tuple(POWERS.items())),
        Fact("black", "Black's unused powers", "letters", tuple(POWERS.items())),
        NUMBER,
    )

    def read(self, position: str) -> dict[str, str]:
        return fields_of(position, "", "", "side", "white", "black", "", "", "", "", "", "number")

    def write(self, picture: Picture, facts: Mapping[str, str]) -> str:
        squares = picture.grids[0].squares
        cells = {square.piece: square.name for square in squares}
        for color, pawn in PAWNS.items():
            if pawn not in cells:
                raise PositionError(f"{side_name(color)} has no pawn")
        lists = [
            (wall.name for wall in picture.walls),
            (gap.name for gap in picture.gaps),
            (square.name for square in squares if square.mark),
            *([pivot.name for pivot in picture.pivots if pivot.side == side] for side in "wb"),
        ]
        pawns, powers = (cells[pawn] for pawn in PAWNS.values()), (facts["white"] or "-", facts["black"] or "-")
        return " ".join([*pawns, facts["side"], *powers, *map(_listed, lists), facts["number"] or "1"])

    def run_name(self, picture: Picture, start: tuple[int, int], end: tuple[int, int]) -> str:
        (x1, y1), (x2, y2) = start, end
        return COLUMNS[x1] + (COLUMNS[x2] if y1 == y2 else ROWS[y1]) + ROWS[y2]


def _listed(names: Iterable[str]) -> str:
    return ",".join(sorted(names)) or "-"
