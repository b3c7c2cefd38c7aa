"""What a worker is asked about positions, and how it answers by search, by the solver and by the rules."""

import threading
import time
from typing import Any, NamedTuple

from heterodox.protocol.book.graph import DECIDED
from heterodox.protocol.scores import Score
from heterodox.protocol.selfplay import EngineSetup, LocalEngine
from heterodox.protocol.solutions import MAX_TURNS, Problem
from heterodox.variants import Game, new_game

from ...turn_lists import list_turns

# Together they keep a task, which is all that a crash can lose, under ten seconds.
SEARCH_SECONDS, _SOLVER_SECONDS, _LINE_SECONDS, _BATCH_SECONDS = 3.5, 2.5, 2.0, 1.0

DECISIVE = 600
"""With this lead in centipawns, the solver is asked for a win."""
_SOLVER_TURNS, _SOLVER_SERIES = 8, 2
_SOLVER_EFFORT, _MATE_EFFORT = 2, 20
"""Its nodes for each of the search's; and where that has seen a mate."""
_LINE_EFFORT = 3
"""Following a win to its end may take so many times the nodes that were allowed for its proof."""
_FEWEST_SOLVER_NODES = 5000


class Question(NamedTuple):
    position: str
    lines: int
    nodes: int
    most_listed: int = 0
    """If there are no more turns than this, all are wanted."""


class Win(NamedTuple):
    """As the solver has proved it."""

    line: list[str]
    """The winning turn, and then perhaps a defence and a winning answer by turns."""
    turns: int


class Answer(NamedTuple):
    lines: list[tuple[str, int]]
    """Turns with their scores, best first. A mate that only the search has seen is `DECIDED`."""
    win: Win | None
    all_turns: list[str] | None
    nodes: int


class Questions(NamedTuple):
    setup: EngineSetup
    questions: tuple[Question, ...]

    def run(self, stopped: threading.Event) -> list[Answer]:
        """Answers the first, and as many more as there is time for."""
        deadline, answers = time.monotonic() + _BATCH_SECONDS, []
        engine, solver = LocalEngine(self.setup, stopped), LocalEngine(self.setup, stopped, solves=True)
        for question in self.questions:
            answers.append(_answer(engine, solver, new_game(self.setup.spec, question.position), question))
            if stopped.is_set() or time.monotonic() > deadline:
                break
        return answers


def all_turns(game: Game[Any], most: int) -> list[str] | None:
    """None if there are more."""
    turns, is_complete = list_turns(game, most)
    return [",".join(moves) for moves in turns] if is_complete else None


def _answer(engine: LocalEngine, solver: LocalEngine, game: Game[Any], question: Question) -> Answer:
    lines, nodes = engine.best_turns(question.position, question.lines, question.nodes, SEARCH_SECONDS)
    win = None
    if problem := _problem(game, lines[0][1], question.nodes):
        solved = solver.solve(question.position, [], problem)
        nodes += solved.nodes
        if solved.turns:
            win = _win(solver, question.position, solved.solutions[0], problem._replace(turns=solved.turns))
    listed = all_turns(game, question.most_listed) if question.most_listed and not win else None
    scored = [(turn, centipawns(score)) for turn, score in lines]
    if game.series() and question.lines > 1 and not win:
        scored = [(turn, -DECIDED if _is_mated(solver, game, turn, question) else score) for turn, score in scored]
    return Answer(scored, win, listed, max(nodes, 1))


def _win(solver: LocalEngine, position: str, turn: str, problem: Problem) -> Win:
    if problem.turns == 1:
        return Win([turn], 1)
    longer = problem._replace(nodes=_LINE_EFFORT * problem.nodes, move_time=_LINE_SECONDS)
    return Win(solver.winning_line(position, turn, longer), problem.turns)


def _is_mated(solver: LocalEngine, game: Game[Any], turn: str, question: Question) -> bool:
    """A search gives its later lines little work, and may not have looked for a mate after them."""
    later = game.fork()
    later.push_turn(turn)
    if later.outcome() or not later.is_within_limits():
        return False
    nodes = max(question.nodes // question.lines, _FEWEST_SOLVER_NODES)
    problem = Problem(1, nodes=nodes, move_time=_BATCH_SECONDS / question.lines)
    return solver.solve(later.position(), [], problem).verdict == "win"


def _problem(game: Game[Any], score: Score, nodes: int) -> Problem | None:
    """A search can overlook a long mating series, so the solver always looks for one."""
    if score.mate and score.mate > 0:
        turns, effort = min(score.mate, MAX_TURNS), _MATE_EFFORT
    elif score > Score(cp=DECISIVE):
        turns, effort = _SOLVER_SERIES if game.series() else _SOLVER_TURNS, _SOLVER_EFFORT
    elif game.series():
        turns, effort = 1, _SOLVER_EFFORT
    else:
        return None
    return Problem(turns, shortest=True, nodes=max(effort * nodes, _FEWEST_SOLVER_NODES), move_time=_SOLVER_SECONDS)


def centipawns(score: Score) -> int:
    if score.cp is None:
        return DECIDED if score > Score(cp=0) else -DECIDED
    return max(-DECIDED, min(score.cp, DECIDED))
