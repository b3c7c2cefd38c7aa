"""Shares a study's time among its games, the solver and the first turns."""

import math
import random
import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from heterodox.protocol.selfplay import EngineSetup

from ..cluster import if_abandoned
from ..pools import Pool, run_tasks
from .findings import Doubling, Findings, Level
from .first_turns import EvenTurns, FirstTurnsTask
from .forced_wins import ForcedWinTask, Proofs
from .games import GamesTask, PlayedGame

Task: TypeAlias = GamesTask | ForcedWinTask | FirstTurnsTask


class Result(NamedTuple):
    nodes: tuple[int, int] | None
    """Those of a `GamesTask`'s players."""
    found: list[PlayedGame] | Proofs | EvenTurns
    seconds: float


# Shares of the time.
_SOLVER_SHARE = 0.08
_FIRST_TURNS_SHARE = 0.1
_LEVEL_SHARES = (0.06, 0.12, 0.47)
_DOUBLING_SHARE = 0.17

# In a short study the solver gets more, since a proof outweighs any number of games.
_FEWEST_SOLVER_SECONDS, _LARGEST_SOLVER_SHARE = 8.0, 0.5

_LEVEL_RATIO = 8  # of one level's nodes to those of the level below
_FEWEST_TOP_NODES = 2000
# More time buys both more games and stronger ones. These only size the levels, so they may be rough.
_TOP_GAMES_IN_A_MINUTE = 100
_USUAL_NODES_PER_SECOND = 1_000_000
_TASKS_IN_A_STUDY, _LONGEST_TASK_SECONDS = 60, 10.0


def run_task(task: Task, stopped: threading.Event | None = None) -> Result:
    """Without `stopped`, it is on a cluster's worker, which must not work on for a study that was interrupted."""
    if stopped is None:
        abandoned = threading.Event()
        with if_abandoned(abandoned.set):
            return run_task(task, abandoned)
    began = time.monotonic()
    found = task.run(stopped)
    nodes = (task.nodes, task.opponent_nodes) if isinstance(task, GamesTask) else None
    return Result(nodes, found, time.monotonic() - began)


def plan(setup: EngineSetup, position: str | None, seconds: float, workers: int) -> Findings:
    """Findings that have their levels, and nothing else yet."""
    core_seconds = seconds * workers
    games = _TOP_GAMES_IN_A_MINUTE * math.sqrt(core_seconds / 60)
    nodes = _LEVEL_SHARES[-1] * core_seconds * _USUAL_NODES_PER_SECOND / (games * 2 * setup.expected_turns)
    top = max(int(float(f"{nodes:.1g}")), _FEWEST_TOP_NODES)
    levels = [Level(top // _LEVEL_RATIO**below) for below in reversed(range(len(_LEVEL_SHARES)))]
    return Findings(setup, position, levels, Doubling(2 * levels[-2].nodes))


def study(findings: Findings, pool: Pool[Task, Result], seconds: float, on_progress: Callable[[float], None]) -> None:
    """Fills in the findings as results come, so that they are of use whenever it is interrupted."""
    began = time.monotonic()
    takers: dict[tuple[int, int], Level | Doubling] = {(level.nodes, level.nodes): level for level in findings.levels}
    takers[findings.doubling.nodes, findings.doubling.nodes // 2] = findings.doubling
    shares = dict(zip(takers, (*_LEVEL_SHARES, _DOUBLING_SHARE), strict=True))
    spent = dict.fromkeys(takers, 0.0)
    length, rng = min(seconds / _TASKS_IN_A_STUDY, _LONGEST_TASK_SECONDS), random.Random()
    solver_seconds = max(_SOLVER_SHARE * seconds, min(_LARGEST_SOLVER_SHARE * seconds, _FEWEST_SOLVER_SECONDS))

    def games_task() -> GamesTask:
        """For whatever is furthest behind its share."""
        nodes = min(spent, key=lambda nodes: spent[nodes] / shares[nodes])
        spent[nodes] += length
        left = began + seconds - time.monotonic()
        return GamesTask(findings.setup, findings.position, *nodes, min(length, left), left, rng.getrandbits(64))

    def tasks() -> Iterator[Task]:
        yield from (games_task() for _ in takers)  # so that an early Ctrl-C has something to show
        yield ForcedWinTask(findings.setup, findings.position, solver_seconds)
        yield FirstTurnsTask(findings.setup, findings.position, _FIRST_TURNS_SHARE * seconds)
        while time.monotonic() < began + seconds:
            yield games_task()

    waiting = tasks()
    for result in run_tasks(pool, lambda: next(waiting, None)):
        if result is None:
            on_progress(time.monotonic() - began)
        elif isinstance(result.found, Proofs):
            findings.proofs = result.found
        elif isinstance(result.found, EvenTurns):
            findings.even_turns = result.found
        elif result.nodes:
            takers[result.nodes].add(result.found)
            spent[result.nodes] += result.seconds - length
