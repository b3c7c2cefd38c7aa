"""Finds level openings for a book. Where they are rare, it steers towards them, and branches off from those it has."""

import functools
import random
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.graph import DECIDED, identity_of
from heterodox.protocol.errors import CommandError
from heterodox.protocol.selfplay import EngineSetup, LocalEngine
from heterodox.variants import Game, new_game

from ...match.openings.level import LEVEL, usual_turns
from ..editing import start_id
from ..root import Root, openings_below
from .questions import SEARCH_SECONDS, centipawns
from .running import Work

_TASK_SECONDS = 1.5
"""Of the processor, so that a busy machine finds the same kind of openings."""
_MOST_MOVES = 40
"""Of an opening, beyond those that lead to the root."""
_NEARLY_LEVEL = 250
_DRAW_PENALTY = 600
"""A score of exactly 0 is nearly always a forced draw, which decides a game as such a lead does."""
_BLIND_TURNS = 2
"""So many are random whatever the score."""
# Each of these searches has one in so many of the nodes that confirm an opening.
_GLANCE_SHARE, _STEERING_SHARE, _SECOND_LOOK_SHARE = 32, 8, 6
_STEERING_LINES, _BRANCHING_LINES = 16, 4
_RARE = 8
"""Openings are rare if a new one takes the nodes of so many confirmations."""
_MOST_IDLE_TASKS = 200
"""After so many in a row without a new opening, there are taken to be no more."""


class LevelOpening(NamedTuple):
    turns: tuple[str, ...]
    """From the root."""
    score: int
    identity: str


class FoundOpenings(NamedTuple):
    openings: list[LevelOpening]
    nodes: int


class OpeningTask(NamedTuple):
    setup: EngineSetup
    root: str
    trunk: tuple[str, ...] | None
    """The opening to branch off from, if any."""
    nodes: int
    most: int
    seed: int

    def run(self, stopped: threading.Event) -> FoundOpenings:
        walker = _Walker(self, stopped)
        if self.trunk is None:
            while walker.goes_on():
                walker.steer()
        else:
            walker.branch(self.trunk)
        return FoundOpenings(walker.found, walker.nodes)


class _Walker:
    def __init__(self, task: OpeningTask, stopped: threading.Event) -> None:
        self._task, self._stopped, self._deadline = task, stopped, time.thread_time() + _TASK_SECONDS
        self._engine, self._rng = LocalEngine(task.setup, stopped), random.Random(task.seed)
        self._root = new_game(task.setup.spec, task.root)
        self._fewest_turns = max(1, usual_turns(self._root))
        self.found: list[LevelOpening] = []
        self.nodes = 0

    def goes_on(self, grace: float = 0) -> bool:
        is_late = self._stopped.is_set() or time.thread_time() > self._deadline + grace
        return len(self.found) < self._task.most and not is_late

    def steer(self) -> None:
        """Random turns. From then on, whoever is ahead gives back the lead, until the position is level."""
        game, turns = self._root.fork(), tuple[str, ...]()
        while _may_go_on(game, turns) and self.goes_on(_TASK_SECONDS):
            is_long_enough, turn = len(turns) >= self._fewest_turns, game.random_turn(self._rng)
            if is_long_enough or len(turns) >= _BLIND_TURNS:
                ((best, score),) = self._search(game, 1, _GLANCE_SHARE)
                if is_long_enough and _lead(score) <= _NEARLY_LEVEL and self._confirm(game, turns):
                    return
                if is_long_enough and score == -DECIDED:
                    return
                if is_long_enough and score > LEVEL:
                    lines = self._search(game, _STEERING_LINES, _STEERING_SHARE)
                    turn, _ = min(lines, key=lambda line: _lead(line[1]))
                elif is_long_enough or score < -_NEARLY_LEVEL:
                    turn = best
            assert turn
            turns += (game.push_turn(turn),)

    def branch(self, trunk: tuple[str, ...]) -> None:
        """The best turn in a level position would only begin that opening's own game, so it makes no new one."""
        game = self._root.fork()
        for turn in trunk:
            game.push_turn(turn)
        frontier = [(game, trunk, True)]
        while frontier and self.goes_on():
            game, turns, is_taken = frontier.pop(self._rng.randrange(len(frontier)))
            lines = self._search(game, _BRANCHING_LINES, 1)
            if not is_taken and _lead(lines[0][1]) <= LEVEL:
                self.found.append(LevelOpening(turns, lines[0][1], identity_of(game)))
                is_taken = True
            for rank, (turn, score) in enumerate(lines):
                later = game.copy()
                longer = (*turns, later.push_turn(turn))
                if _lead(score) <= _NEARLY_LEVEL and _may_go_on(later, longer):
                    frontier.append((later, longer, is_taken and rank == 0))

    def _confirm(self, game: Game[Any], turns: tuple[str, ...]) -> bool:
        for share, largest_lead in ((_SECOND_LOOK_SHARE, _NEARLY_LEVEL), (1, LEVEL)):
            ((_, score),) = self._search(game, 1, share)
            if _lead(score) > largest_lead:
                return False
        self.found.append(LevelOpening(turns, score, identity_of(game)))
        return True

    def _search(self, game: Game[Any], count: int, share: int) -> list[tuple[str, int]]:
        nodes = max(1, self._task.nodes // share)
        lines, used = self._engine.best_turns(game.bare_position(), count, nodes, SEARCH_SECONDS)
        self.nodes += used
        return [(turn, centipawns(score)) for turn, score in lines]


def _may_go_on(game: Game[Any], turns: tuple[str, ...]) -> bool:
    moves = sum(len(game.split_moves(turn)) for turn in turns)
    return moves <= _MOST_MOVES and game.is_within_limits() and not game.outcome()


def _lead(score: int) -> int:
    return abs(score) or _DRAW_PENALTY


class OpeningGrower:
    def __init__(self, file: BookFile, setup: EngineSetup, root: Root, nodes: int, wanted: int) -> None:
        """Works until the book has `wanted` openings that pass through the root. Raises `CommandError`."""
        if (series := root.game.series()) and series[0] and root.game.history()[1]:
            raise CommandError("openings are whole turns, so the moves must end with a whole series")
        self._file, self._setup, self._root, self._nodes, self._wanted = file, setup, root, nodes, wanted
        self._rng = random.Random()
        self._known: set[str] = set()
        self._trunks: deque[tuple[str, ...]] = deque()
        for turns, game in openings_below(file, root):
            self._known.add(identity_of(game))
            self._trunks.append(turns[len(root.turns) :])
        self._steered, self._steering_nodes, self._branching_nodes, self._idle_tasks = 0, 0, 0, 0

    @property
    def count(self) -> int:
        return len(self._known)

    def next_work(self) -> tuple[Work, Callable[[Any], None]] | None:
        if self.count >= self._wanted or self._idle_tasks >= _MOST_IDLE_TASKS:
            return None
        are_rare = self._steering_nodes > _RARE * self._nodes * self._steered
        branches = are_rare and self._trunks and self._branching_nodes < self._steering_nodes
        trunk = self._trunks.popleft() if branches else None
        position, most = self._root.game.position(), self._wanted - self.count
        task = OpeningTask(self._setup, position, trunk, self._nodes, most, self._rng.getrandbits(64))
        return task, functools.partial(self._store, task)

    def _store(self, task: OpeningTask, found: FoundOpenings) -> None:
        new = []
        for opening in found.openings:
            if opening.identity not in self._known and self.count < self._wanted:
                self._known.add(opening.identity)
                new.append(opening)
        with self._file.writing():
            start = start_id(self._file, self._root.start.position())
            for opening in new:
                values = start, " ".join([*self._root.turns, *opening.turns]), opening.score, self._nodes
                self._file.execute("INSERT OR IGNORE INTO openings VALUES (?, ?, ?, ?)", *values)
        self._idle_tasks = 0 if new else self._idle_tasks + 1
        if task.trunk is None:
            self._steered += len(new)
            self._steering_nodes += found.nodes
            self._trunks.extendleft(opening.turns for opening in new)
        else:
            self._branching_nodes += found.nodes
            self._trunks.extend(opening.turns for opening in new)
