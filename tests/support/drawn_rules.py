"""Holds the solver and the search to the Python rules, under rule sets drawn at random."""

import os

from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants.rules import toml_text

from .games import play
from .solving import engine_at, forces_win, solve, solve_plainly, winning_turns

SCALE = int(os.environ.get("SOLVER_TRIALS", "1"))  # a larger number draws so many times as many rule sets
_MOST_NODES = 500_000


def definition(base, start=None, **rules):
    return toml_text({"name": "drawn", "base": base, "rules": rules} | ({"start": start} if start else {}))


def check_solutions(variant, game, turns):
    """Returns whether there is a win."""
    position, expected = game.position(), winning_turns(game, turns)
    answer, context = solve(variant, position, turns, all=True), (variant, position)
    assert (answer.verdict, answer.count, answer.complete) == ("win" if expected else "none", len(expected), True), (
        context
    )
    assert {play(variant, turn, position).position() for turn in answer.solutions} == set(expected.values()), context
    return bool(expected)


def check_mate_score(variant, game, brute_turns, nodes=3000):
    """Returns whether the search claims a mate. One beyond `brute_turns` goes to the solver, without its shortcuts."""
    position = game.position()
    line = engine_at(variant, position).search(Limits(nodes=nodes), Control(), lambda _: None).lines[0]
    if line.mate is None:
        return False
    winner, turns, context = game.turn == (line.mate > 0), abs(line.mate), (variant, position, line)
    if turns <= brute_turns:
        assert forces_win(game, winner, turns), context
    else:
        after = position if line.mate > 0 else play(variant, line.turns[0], position).position()
        assert solve_plainly(variant, after, turns, nodes=_MOST_NODES).verdict != "none", context
    end = play(variant, " ".join(line.turns), position).outcome()
    assert end and end.winner == winner, context
    return True
