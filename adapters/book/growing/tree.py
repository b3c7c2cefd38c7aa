"""Hands out the work below one position, and stores each result as it comes."""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.graph import Edge, find, position_at
from heterodox.protocol.selfplay import EngineSetup
from heterodox.variants import Game, new_game

from ..editing import add_line, add_position
from ..root import Root
from .questions import Answer, Question, Questions, all_turns
from .running import Work
from .selection import FIRST_LINES, Choice, Selector
from .storing import store_all_turns, store_glance, store_search, store_work

MOST_LISTED = 500
"""The root gets all of its turns if it has no more than this, and so does a position whose known turns all lose."""
_LISTED_PER_LINE = 2
"""Any other position, if it has no more than so many for each line of its search."""
_GLANCE_SHARE = 10
"""A turn's first score takes one in so many of a search's nodes."""
_MOST_EFFORT = 8
"""A wider search has more nodes, up to so many times those of the first."""
_SEARCHES_BEFORE_HISTORY = 16


class TreeGrower:
    def __init__(self, file: BookFile, setup: EngineSetup, root: Root, nodes: int) -> None:
        """The turns that lead to the root are stored at once, and so are its own if they can be listed."""
        self._file, self._setup, self._nodes = file, setup, nodes
        self._root = game = new_game(root.game.spec, root.game.bare_position())
        turns = all_turns(game, MOST_LISTED)
        with file.writing():
            *above, last = (found.position.id for found in add_line(file, root.start, root.turns))
            number = add_position(file, game).position.id
            if turns:
                store_all_turns(file, game, turns)
        self._above = [*above, last] if last == number else [number]
        self._selector = Selector(file, number, nodes, has_series=game.series() is not None)

    def next_work(self) -> tuple[Work, Callable[[Any], None]] | None:
        with self._file.reading():
            while choice := self._selector.choose():
                game = self._after(self._root, choice.path)
                games = [self._after(game, [edge]) for edge in choice.glances] or [game]
                if all(each.is_within_limits() for each in games):
                    work = Questions(self._setup, tuple(self._question(choice, each) for each in games))
                    return work, functools.partial(self._store, choice, games)
        return None

    def _after(self, game: Game[Any], path: list[Edge]) -> Game[Any]:
        game = game.fork()
        for edge in path:
            found = find(self._file, game)
            if found is None:
                raise self._file.damage("a turn doesn't lead where it should")
            try:
                game.push_turn(found.symmetry.turn_back(edge.turn))
            except (ValueError, LookupError) as error:
                raise self._file.damage(f"it has an illegal turn: {error}") from None
        found = find(self._file, game)
        if path and (found is None or found.position.id != path[-1].child.id):
            raise self._file.damage("a turn doesn't lead where it should")
        return game

    def _question(self, choice: Choice, game: Game[Any]) -> Question:
        if choice.glances:
            return Question(game.bare_position(), 1, max(1, self._nodes // _GLANCE_SHARE))
        nodes = self._nodes * min(choice.lines // FIRST_LINES, _MOST_EFFORT)
        most_listed = MOST_LISTED if choice.is_cornered else _LISTED_PER_LINE * choice.lines
        return Question(game.bare_position(), choice.lines, nodes, 0 if choice.position.complete else most_listed)

    def _store(self, choice: Choice, games: list[Game[Any]], answers: list[Answer]) -> None:
        with self._file.writing():
            for game, answer in zip(games, answers, strict=False):
                if choice.glances:
                    store_glance(self._file, game, answer)
                else:
                    store_search(self._file, game, choice.lines, answer, keeps_lines=not choice.path)
            nodes = sum(answer.nodes for answer in answers)
            for number in {*self._backed_up_way(), *(edge.child.id for edge in choice.path)}:
                store_work(self._file, number, nodes, _SEARCHES_BEFORE_HISTORY * self._nodes)
        self._selector.release(choice)

    def _backed_up_way(self) -> Iterator[int]:
        """The root, and the positions above it whose scores can rest on it. One that is unsearched passes none on."""
        return itertools.takewhile(lambda number: position_at(self._file, number).lines, reversed(self._above))
