"""The daemon's `solve`: reading its arguments, and the job that answers it."""

import time
from collections.abc import Callable
from dataclasses import replace

from heterodox.engine.proof.values import MAX_TURNS, Answer
from heterodox.variants.errors import quote
from heterodox.variants.passing import after_pass

from .errors import CommandError
from .jobs import Job
from .options import read_integer
from .session import Session
from .solutions import Problem, Solution, Tree

_FORM = "the form is: solve turns N [all] [shortest] [tree] [nodes N] [movetime MS]"
_FLAGS = ("all", "shortest", "tree")
_LARGEST = {"turns": MAX_TURNS, "nodes": None, "movetime": None}
_REPORT_SECONDS = 1.0


def read_problem(words: list[str]) -> Problem:
    numbers: dict[str, int] = {}
    stream = iter(words)
    for word in stream:
        if word in _LARGEST:
            numbers[word] = read_integer(word, next(stream, ""), 1, _LARGEST[word])
        elif word not in _FLAGS:
            raise CommandError(f"solve doesn't know {quote(word)}; {_FORM}")
    if "turns" not in numbers:
        raise CommandError(_FORM)
    every, shortest, tree = (flag in words for flag in _FLAGS)
    return Problem(numbers["turns"], every, shortest, tree, numbers.get("nodes", 0), numbers.get("movetime", 0) / 1000)


class Solve(Job):
    """Reports what is known about once a second, without the solutions, and then exactly one result."""

    def __init__(
        self,
        session: Session,
        problem: Problem,
        on_progress: Callable[[Solution], None],
        on_result: Callable[[Solution], None],
        on_error: Callable[[str], None],
    ) -> None:
        super().__init__()
        session.game.check_limits()
        self._engine, self._game, self._problem = session.engine, session.game.fork(), problem
        self._root = session.start, list(session.moves)
        self._on_progress, self._on_result, self._on_error = on_progress, on_result, on_error

    def run(self) -> None:
        problem = self._problem
        if problem.move_time:
            self._control.set_deadlines(problem.move_time, problem.move_time)
        try:
            solution = self._solution(self._engine.solve(problem, self._control, self._report))
            for turn in solution.solutions[:1]:  # the rules would take minutes over a hundred thousand
                self._game.turn_text(turn)
            if solution.tree is not None:
                solution = self._with_threats(solution, solution.tree)
        except Exception as error:  # whatever went wrong, the caller is waiting for an answer
            self._on_error(f"the solver failed: {error!r}")
            solution = Solution(self._game.position(), "unknown", None, 0, None, False, 0)
        self._on_result(solution)

    def _with_threats(self, solution: Solution, tree: Tree) -> Solution:
        """They get what the limits have left. A tree that is cut short doesn't tell how long its wins take."""
        threats: dict[str, list[str]] = {}
        known, reported = replace(solution, threats=threats), time.perf_counter()
        for turn, defences in tree.items():
            if not known.complete:
                break
            if threat := self._threat(turn, _longest_answer(defences), known):
                known = replace(known, nodes=known.nodes + threat.nodes, complete=threat.complete)
                if threat.complete or threat.solutions:
                    threats[turn] = threat.solutions
            if time.perf_counter() > reported + _REPORT_SECONDS:
                self._show(known)
                reported = time.perf_counter()
        return known

    def _threat(self, turn: str, turns: int, known: Solution) -> Answer | None:
        """The quickest wins within `turns` if the defender passes. None if it can't, or the game ends first."""
        if not turns:
            return None
        game = self._game.fork()
        game.push_turn(turn)
        if (passed := after_pass(game)) is None:
            return None
        nodes = self._problem.nodes and max(1, self._problem.nodes - known.nodes)
        problem = Problem(turns, self._problem.all, shortest=True, nodes=nodes)
        self._engine.set_position(passed.position(), [])
        try:
            return self._engine.solve(problem, self._control, lambda _: self._show(known))
        finally:
            self._engine.set_position(*self._root)

    def _report(self, answer: Answer) -> None:
        self._show(self._solution(answer))

    def _show(self, known: Solution) -> None:
        self._on_progress(replace(known, solutions=[], tree=None, duals=None, threats=None, complete=False))

    def _solution(self, answer: Answer) -> Solution:
        return Solution(position=self._game.position(), **vars(answer))


def _longest_answer(defences: Tree) -> int:
    """How many more turns the winner may need."""
    further = (replies for answers in defences.values() for replies in answers.values())
    return max((1 + _longest_answer(replies) for replies in further), default=0)
