"""What a position editor needs of a game: things to put on its picture, its other facts, and its position string."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from .fields import write_rows
from .picture import Grid, Mark, Picture, Piece


class Tool(NamedTuple):
    """Something that a person puts on the board."""

    name: str
    shape: Literal["piece", "mark", "square", "wall", "gap", "pivot"]
    """A `square` is a marked square that moves, with its piece, to a place that is no square."""
    piece: Piece | None = None
    mark: Mark | None = None
    side: str | None = None
    """Of a pivot."""
    length: int = 1
    """Of a wall or a gap."""
    only: str = ""
    """A position has one piece of all the tools that share this word. So putting one down takes the last away."""


class Fact(NamedTuple):
    """A field of the position string that the picture doesn't decide."""

    name: str
    label: str
    kind: Literal["choice", "letters", "number", "text"]
    """A `choice` is one of the `options`, and `letters` are any of them. Only a `choice` can't be empty."""
    options: tuple[tuple[str, str], ...] = ()
    """Each one's text in the position string, and its label."""


SIDE = Fact("side", "To move", "choice", (("w", "White"), ("b", "Black")))
CLOCK = Fact("clock", "Moves without progress", "number")
NUMBER = Fact("number", "Move number", "number")


class Editor(ABC):
    tools: tuple[Tool, ...]
    facts: tuple[Fact, ...]

    def __init__(self, rules: Any) -> None:
        self._rules = rules

    @abstractmethod
    def read(self, position: str) -> dict[str, str]:
        """The text of each fact, in a position string that the rules wrote."""

    @abstractmethod
    def write(self, picture: Picture, facts: Mapping[str, str]) -> str:
        """The position string, whether or not the rules will take it. `PositionError` if there can be none."""

    def facts_after_pass(self, facts: dict[str, str]) -> dict[str, str]:
        """Without what lapses when the side to move does nothing. The side and the number stay as they are."""
        return facts

    def run_name(self, picture: Picture, start: tuple[int, int], end: tuple[int, int]) -> str:
        """What a wall between two points is called."""
        grid = picture.grids[0]
        return "".join(grid.columns[x] + grid.rows[y] for x, y in (start, end))


def fields_of(position: str, *names: str) -> dict[str, str]:
    """The fields that have a name. One that is missing, or is a dash, is empty."""
    fields = [field.strip("-") for field in position.split()] + [""] * len(names)
    return {name: field for name, field in zip(names, fields, strict=False) if name}


def board_text(grid: Grid, *, without: str = "") -> str:
    """As in FEN. It leaves out the squares whose mark is of the kind `without`."""
    rows: dict[int, str] = {}
    for square in sorted(grid.squares, key=lambda square: (square.y, square.x)):
        if not (square.mark and square.mark.kind == without):
            rows[square.y] = rows.get(square.y, "") + (square.piece.symbol if square.piece else ".")
    return write_rows(rows.values())
