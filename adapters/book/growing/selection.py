"""Chooses where to work next: down from the root by UCT, over the scores that are backed up by negamax."""

import itertools
import math
from collections import Counter
from typing import NamedTuple

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.graph import DECIDED, Edge, Position, edges_of, position_at

from .questions import DECISIVE

FIRST_LINES = 3
"""A position's first search has so many, and each wider one twice those of the last."""
_MOST_LINES = 48
_MOST_GLANCES = 16
"""In one task."""
_DEEPEST = 200

_SCALE = 400
"""Scores are compared by their inverse hyperbolic sine in this unit. Unlike a chance, it tells large leads apart."""
_EXPLORATION, _SERIES_EXPLORATION = 0.15, 0.4
"""In that unit. The scores of series are far less certain."""
_LEAD_EXPLORATION, _LARGEST_LEAD = 0.35, 2
"""A lead grows with the work on it, so this share of it is added, or the first good turn would get all the work."""
_EXPLORED_TURNS = (_DEEPEST, 0, _DEEPEST, 1, _DEEPEST, 2)
"""In turn, a choice explores for only so many turns, and then follows the best. So the main lines grow longer."""


class Choice(NamedTuple):
    path: list[Edge]
    """From the root to the position."""
    position: Position
    lines: int = 0
    """Of the search that it is to get."""
    glances: tuple[Edge, ...] = ()
    """Or else those of its turns that are to get a first score."""
    is_cornered: bool = False
    """Whether all of its known turns lose."""

    @property
    def searched(self) -> list[int]:
        return [edge.child.id for edge in self.glances] or [self.position.id]


class Selector:
    def __init__(self, file: BookFile, root: int, nodes: int, *, has_series: bool) -> None:
        """`nodes` are those of a first search."""
        self._file, self._root, self._nodes = file, root, nodes
        self._exploration = _SERIES_EXPLORATION if has_series else _EXPLORATION
        self._explored_turns, self._explored = itertools.cycle(_EXPLORED_TURNS), 0
        self._busy: set[int] = set()
        self._pending: Counter[int] = Counter()
        """The tasks in progress below each position. They count as work, so that others go elsewhere."""

    def choose(self) -> Choice | None:
        """None if there is nothing to do but wait for the tasks in progress. Runs inside `BookFile.reading`."""
        self._explored = next(self._explored_turns)
        choice = self._choose(position_at(self._file, self._root), [], {self._root})
        if choice:
            self._busy.update(choice.searched)
            self._pending.update(edge.child.id for edge in choice.path)
        return choice

    def release(self, choice: Choice) -> None:
        """A choice that is never released isn't made again."""
        self._busy.difference_update(choice.searched)
        self._pending -= Counter(edge.child.id for edge in choice.path)

    def _choose(self, position: Position, path: list[Edge], seen: set[int]) -> Choice | None:
        """Below the root, a proof ends the work. The root's other turns still get theirs."""
        is_free = position.id not in self._busy
        if not position.lines:
            return Choice(path, position, FIRST_LINES) if is_free else None
        edges = edges_of(self._file, position.id)
        unscored = [edge for edge in edges if edge.child.score is None]
        if glances := [edge for edge in unscored if edge.child.id not in self._busy]:
            return Choice(path, position, glances=tuple(sorted(glances, key=lambda edge: -edge.games)[:_MOST_GLANCES]))
        is_decisive = (position.score or 0) > DECISIVE  # then a wider search also brings a longer try of the solver
        may_widen = is_free and (is_decisive or not position.complete) and position.lines < _MOST_LINES
        wider = Choice(path, position, 2 * position.lines, is_cornered=position.score == -DECIDED)
        if may_widen and not unscored and self._needs_widening(position):
            return wider
        open_edges = [edge for edge in edges if edge.child.score is not None and edge.child.proof is None]
        for edge in self._by_urgency(position, open_edges, explores=len(path) < self._explored):
            if edge.child.id not in seen and len(path) < _DEEPEST:
                seen.add(edge.child.id)
                if choice := self._choose(edge.child, [*path, edge], seen):
                    return choice
        return wider if may_widen and not open_edges and not unscored else None

    def _by_urgency(self, position: Position, edges: list[Edge], *, explores: bool) -> list[Edge]:
        """Once the root is proved, no work can change the choice, so its other turns share it evenly."""
        if position.proof is not None:
            return sorted(edges, key=lambda edge: self._visits(edge.child))
        visits = sum(self._visits(edge.child) for edge in edges)
        lead = min(abs(_in_units(position.score)), _LARGEST_LEAD)
        exploration = self._exploration + _LEAD_EXPLORATION * lead if explores else 0
        return sorted(edges, key=lambda edge: -self._priority(edge.child, visits, exploration))

    def _needs_widening(self, position: Position) -> bool:
        """Sooner where the known turns have come to look worse than those that were left out."""
        if position.score == -DECIDED:
            return True
        has_dropped = position.score is not None and position.rest is not None and position.score < position.rest
        return self._visits(position) >= position.lines * (2 if has_dropped else position.lines)

    def _visits(self, position: Position) -> float:
        return position.nodes / self._nodes + self._pending[position.id]

    def _priority(self, child: Position, visits: float, exploration: float) -> float:
        """The root of the visits stands for UCT's logarithm, under which a long run would all but drop the rivals."""
        doubt = math.sqrt(math.sqrt(visits / 4 + 1) / (self._visits(child) + 1))
        return -_in_units(child.score) + exploration * doubt


def _in_units(score: int | None) -> float:
    return math.asinh((score or 0) / _SCALE)
