"""What the solver is asked, and what it answers."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

MAX_TURNS = 64
MAX_SOLUTIONS = 100_000
MAX_TREE_PARTS = 1_000_000

# The results of a search, as in prover.pxd. Any other is the number of turns that a win takes.
NO_WIN = -1
UNSETTLED = -2

Parts: TypeAlias = tuple[int, ...]
Verdict: TypeAlias = Literal["win", "none", "unknown"]
Tree: TypeAlias = dict[str, "Tree"]
"""Each turn, with the turns that follow it: all the defences, and then one answer to each."""
Duals: TypeAlias = dict[str, list[str]]
"""The turns up to a defence, with spaces between them, and the answers that are as quick as the tree's."""


class Problem(NamedTuple):
    """Is there a win within `turns` of the mover's? A limit of 0 is no limit."""

    turns: int
    all: bool = False
    shortest: bool = False
    tree: bool = False
    nodes: int = 0
    move_time: float = 0.0
    """In seconds. Whoever starts the solver puts it into the `Control`."""

    @property
    def wants_duals(self) -> bool:
        return self.all and self.tree


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    turns: int | None
    """Of the quickest win that is proved."""
    ruled_out: int
    """No win takes this many turns or fewer."""
    solutions: list[str]
    count: int | None
    """Of all winning move orders, if all were asked for."""
    complete: bool
    """No limit cut short anything that was asked for."""
    tree: Tree | None
    nodes: int
    duals: Duals | None = None


class Win(NamedTuple):
    """A turn that forces a win, and how many turns that takes with this one counted."""

    turns: int
    parts: Parts
