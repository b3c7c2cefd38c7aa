"""What `solve` asks and answers, for both ends of the protocol."""

import json
from dataclasses import dataclass, field, fields
from typing import Self

from heterodox.engine.proof.values import MAX_TURNS as MAX_TURNS
from heterodox.engine.proof.values import Duals as Duals
from heterodox.engine.proof.values import Problem as Problem
from heterodox.engine.proof.values import Tree as Tree
from heterodox.engine.proof.values import Verdict

PROGRESS_WORD = "solving"
RESULT_WORD = "solved"


def solve_command(problem: Problem) -> str:
    milliseconds = max(1, round(problem.move_time * 1000)) if problem.move_time else 0
    counts = {"turns": problem.turns, "nodes": problem.nodes, "movetime": milliseconds}
    flags = {"all": problem.all, "shortest": problem.shortest, "tree": problem.tree}
    words = [f"{name} {count}" for name, count in counts.items() if count]
    return " ".join(["solve", *words, *(name for name, is_set in flags.items() if is_set)])


@dataclass(frozen=True)
class Solution:
    """docs/solving.md says what each field means."""

    position: str
    verdict: Verdict
    turns: int | None
    ruled_out: int
    count: int | None
    complete: bool
    nodes: int
    solutions: list[str] = field(default_factory=list)
    tree: Tree | None = None
    duals: Duals | None = None
    threats: dict[str, list[str]] | None = None

    def to_json(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Raises `ValueError` if it is no solution. Another release may have more keys, or fewer."""
        try:
            values = json.loads(text)
            return cls(**{known.name: values[known.name] for known in fields(cls) if known.name in values})
        except (TypeError, RecursionError) as error:
            raise ValueError(f"it is no solution: {error!r}") from None


@dataclass
class Solving:
    """The client fills it in as it reads the engine's lines."""

    is_over: bool = False
    known: Solution | None = None
    """So far, and once it is over the answer. None if nothing is known yet, or the engine has refused."""
    has_news: bool = False
    """Set whenever `known` changes. Whoever shows it clears this."""

    def take(self, word: str, text: str) -> None:
        """Takes a line's first word and the rest. Raises `ValueError` if it makes no sense."""
        self.is_over = word == RESULT_WORD
        self.known, self.has_news = None if text.strip() == "null" else Solution.from_json(text), True
