"""A solution in words and record notation."""

from collections.abc import Iterator
from typing import Any

from heterodox.protocol.solutions import Problem, Solution, Tree
from heterodox.variants import Game

_INDENT = "  "


def describe(game: Game[Any], problem: Problem, solution: Solution) -> Iterator[str]:
    """`game` stands at the solution's position."""
    yield solution.position
    yield f"{solution.verdict}: {summary(game, problem, solution)}"
    if solution.verdict == "win" and not solution.complete:
        yield "A limit cut this short, so what follows may not be all that was asked for."
    yield from _tree_lines(game.fork(), {turn: {} for turn in solution.solutions} | (solution.tree or {}), 1)


def summary(game: Game[Any], problem: Problem, solution: Solution) -> str:
    side = "White" if game.turn else "Black"
    if outcome := game.outcome():
        return f"the game is over, {outcome.result} ({outcome.reason})"
    if solution.verdict == "none":
        return f"{side} has no win within {_counted(problem.turns, 'turn')}"
    if solution.turns is None:
        ruled_out = f"; there is none within {solution.ruled_out}" if solution.ruled_out else ""
        return f"no win for {side} within {_counted(problem.turns, 'turn')} is proved or ruled out{ruled_out}"
    is_quickest = solution.ruled_out == solution.turns - 1
    text = f"{side} wins {'in' if is_quickest else 'within'} {_counted(solution.turns, 'turn')}"
    if solution.count is None or not solution.solutions:
        return text
    ways = ("" if solution.complete else "at least ") + _counted(solution.count, "solution")
    within = f" within {problem.turns}" if problem.turns > solution.turns and not problem.shortest else ""
    merged = f", reaching {_counted(len(solution.solutions), 'position')}"
    return f"{text}; {ways}{within}{merged if len(solution.solutions) < solution.count else ''}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _tree_lines(game: Game[Any], tree: Tree, depth: int) -> Iterator[str]:
    """A line for each winning turn, and under it one for each defence with its answer."""
    for turn, defences in tree.items():
        yield _INDENT * depth + game.turn_notation(turn)
        if defences:
            yield from _defence_lines(_after(game, turn), defences, depth + 1)


def _defence_lines(game: Game[Any], defences: Tree, depth: int) -> Iterator[str]:
    for defence, answers in defences.items():
        text, defended = _INDENT * depth + game.turn_notation(defence), _after(game, defence)
        if not answers:
            yield text
        for answer, further in answers.items():
            yield f"{text}  {defended.turn_notation(answer)}"
            if further:
                yield from _defence_lines(_after(defended, answer), further, depth + 1)


def _after(game: Game[Any], turn: str) -> Game[Any]:
    after = game.fork()
    after.push_turn(turn)
    return after
