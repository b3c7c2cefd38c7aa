"""The daemon's `solve`: reading its arguments, and the job that answers it."""

from collections.abc import Callable
from dataclasses import replace

from heterodox.engine.proof.values import MAX_TURNS, Answer
from heterodox.variants.errors import quote

from .errors import CommandError
from .jobs import Job
from .options import read_integer
from .session import Session
from .solutions import Problem, Solution

_FORM = "the form is: solve turns N [all] [shortest] [tree] [nodes N] [movetime MS]"
_FLAGS = ("all", "shortest", "tree")
_LARGEST = {"turns": MAX_TURNS, "nodes": None, "movetime": None}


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
        self._on_progress, self._on_result, self._on_error = on_progress, on_result, on_error

    def run(self) -> None:
        problem = self._problem
        if problem.move_time:
            self._control.set_deadlines(problem.move_time, problem.move_time)
        try:
            solution = self._solution(self._engine.solve(problem, self._control, self._report))
            for turn in solution.solutions[:1]:  # the rules would take minutes over a hundred thousand
                self._game.turn_text(turn)
        except Exception as error:  # whatever went wrong, the caller is waiting for an answer
            self._on_error(f"the solver failed: {error!r}")
            solution = Solution(self._game.position(), "unknown", None, 0, None, False, 0)
        self._on_result(solution)

    def _report(self, answer: Answer) -> None:
        self._on_progress(replace(self._solution(answer), solutions=[], tree=None))

    def _solution(self, answer: Answer) -> Solution:
        return Solution(position=self._game.position(), **vars(answer))
