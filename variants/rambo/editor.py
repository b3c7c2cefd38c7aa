"""The editor of Rambo Walls positions."""

from collections.abc import Iterable, Iterator, Mapping

from ..editor import NUMBER, SIDE, Editor, Fact, Tool, fields_of
from ..errors import PositionError
from ..fields import side_letter, side_name
from ..picture import Mark, Picture
from .game import PAWNS
from .grid import COLUMNS, ROWS
from .rules import POWERS, RamboRules

_SIDES = ("white", "black")


class RamboEditor(Editor):
    def __init__(self, rules: RamboRules) -> None:
        super().__init__(rules)
        self._singles = [power for power in POWERS if rules.powers.count(power) == 1]
        self._repeated = [power for power in POWERS if rules.powers.count(power) > 1]
        pivots = (Tool(f"{side_name(color)} pivot", "pivot", side=side_letter(color)) for color in PAWNS)
        self.tools = (
            *(Tool(f"{side_name(color)} pawn", "piece", pawn, only=side_name(color)) for color, pawn in PAWNS.items()),
            Tool("Obstacle", "mark", mark=Mark("obstacle")),
            Tool("Wall of one unit", "wall", length=1),
            Tool("Wall of two units", "wall", length=2),
            Tool("Wall of three units", "wall", length=3),
            Tool("Gap", "gap"),
            *(pivots if "p" in rules.powers else ()),
        )
        self.facts = (SIDE, *(fact for side in _SIDES for fact in self._power_facts(side)), NUMBER)

    def _power_facts(self, side: str) -> Iterator[Fact]:
        """A tick can't count, so a power that a side has several of is a choice of its own."""
        if self._singles:
            options = tuple((power, POWERS[power]) for power in self._singles)
            yield Fact(side, f"{side.title()}'s unused powers", "letters", options)
        for power in self._repeated:
            options = tuple((power * count or "-", str(count)) for count in range(self._rules.powers.count(power) + 1))
            yield Fact(f"{side}-{power}", f"{side.title()}'s unused {POWERS[power]}s", "choice", options)

    def read(self, position: str) -> dict[str, str]:
        facts = fields_of(position, "", "", "side", *_SIDES, "", "", "", "", "", "number")
        for side in _SIDES:
            unused = facts[side]
            facts[side] = "".join(power for power in unused if power in self._singles)
            facts |= {f"{side}-{power}": power * unused.count(power) or "-" for power in self._repeated}
        return {fact.name: facts[fact.name] for fact in self.facts}

    def _powers(self, side: str, facts: Mapping[str, str]) -> str:
        return "".join(facts[fact.name].strip("-") for fact in self._power_facts(side)) or "-"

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
        pawns, powers = (cells[pawn] for pawn in PAWNS.values()), (self._powers(side, facts) for side in _SIDES)
        return " ".join([*pawns, facts["side"], *powers, *map(_listed, lists), facts["number"] or "1"])

    def run_name(self, picture: Picture, start: tuple[int, int], end: tuple[int, int]) -> str:
        (x1, y1), (x2, y2) = start, end
        return COLUMNS[x1] + (COLUMNS[x2] if y1 == y2 else ROWS[y1]) + ROWS[y2]


def _listed(names: Iterable[str]) -> str:
    return ",".join(sorted(names)) or "-"
