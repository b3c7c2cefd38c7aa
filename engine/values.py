"""What a search is asked, and what it answers."""

from typing import NamedTuple

MAX_DEPTH = 64


class Limits(NamedTuple):
    """Time is not here but in `Control`, because it can change while the search runs. 0 is no limit."""

    depth: int = 0
    nodes: int = 0
    mate: int = 0
    lines: int = 1
    moves: tuple[str, ...] = ()
    """The moves to choose among, if not all."""
    noise: int = 0
    """How much worse than the best the chosen turn may be."""
    lapse_rate: float = 0.0
    """The chance that the search looks only at a few random turns."""
    lapse_turns: int = 1
    """How many it draws then."""
    seed: int = 0


class Line(NamedTuple):
    """`mate` counts the mover's turns to a proved win, and is negative for a loss; without one, `score` holds."""

    depth: int
    seldepth: int
    score: int
    mate: int | None
    turns: list[str]
    is_draw: bool = False
    """Whether the score is that of a draw, by the rules or in a known ending, and not that of a level fight."""


class Progress(NamedTuple):
    lines: list[Line]
    """Best first."""
    nodes: int
    hashfull: int
    verdict: str | None = None
    """At the end of a search that was asked for a mate: win, none or unknown."""
