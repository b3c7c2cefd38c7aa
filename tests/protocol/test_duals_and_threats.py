"""What a tree says besides its answers, against a brute force over the Python rules."""

import random

import pytest
from support.games import play
from support.solving import random_positions, solve, winning_turns

from heterodox.protocol.session import Session
from heterodox.protocol.solutions import Problem, Solution
from heterodox.protocol.solve import Solve
from heterodox.variants import new_game
from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.passing import after_pass

ROOKS = "k7/8/2K5/8/8/8/8/6RR w"


def solved(session, problem):
    results = []
    Solve(session, problem, lambda known: None, results.append, pytest.fail).run()
    return results[0]


def session_at(game):
    session = Session(game.spec, lambda path: None)
    session.set_position(game.position(), [])
    return session


def check_quickest(game, turns, most, fewest_moves=False):
    """`turns` must be the quickest wins within `most`: one for each position that they reach."""
    expected = next(filter(None, (winning_turns(game, length) for length in range(1, most + 1))), {})
    if fewest_moves:
        fewest = min((turn.count(",") for turn in expected), default=0)
        expected = {turn: reached for turn, reached in expected.items() if turn.count(",") == fewest}
    assert sorted(expected[turn] for turn in turns) == sorted(set(expected.values())), game.position()


@pytest.mark.parametrize(
    ("variant", "turns", "options"),
    [
        ("chess", 3, {"white": 2, "black": 0}),
        *((variant, 2, {}) for variant in ("graveyard", "slide", "flaggrid", "rambo")),
        ("scottish", 2, {"lengths": (1,), "white": 1, "black": 1}),
    ],
)
def test_they_are_all_that_the_rules_have(variant, turns, options):
    games = random_positions(variant, random.Random(1), **options)
    game = next(game for game in games if solve(variant, game.position(), turns, shortest=True).turns == turns)
    solution = solved(session_at(game), Problem(turns, all=True, tree=True))
    assert solution.complete
    for key in solution.solutions[:2]:
        after = play(variant, key, game.position())
        if passed := after_pass(after):
            check_quickest(passed, solution.threats[key], turns - 1, fewest_moves=bool(game.series()))
        else:
            assert after.is_check() and key not in solution.threats
        for defence, answers in list(solution.tree[key].items())[:2]:
            line = f"{key} {defence}"
            check_quickest(play(variant, line, game.position()), [*answers, *solution.duals.get(line, [])], turns - 1)


def test_a_dual_deeper_in_the_tree_has_its_whole_line():
    game = new_game("chess", "k7/8/8/2K5/8/8/8/6RR w")
    solution = solved(session_at(game), Problem(3, all=True, tree=True))
    deep = {line: duals for line, duals in solution.duals.items() if len(line.split()) == 4}
    assert deep
    for line, duals in deep.items():
        tree = solution.tree
        for turn in line.split():
            tree = tree[turn]
        check_quickest(play("chess", line, game.position()), [*tree, *duals], 1)


def test_shortest_leaves_out_the_duals_that_waste_moves():
    session = session_at(new_game("scottish", "k7/8/2K5/8/8/8/8/7R w - - 0 1"))
    every, short = (solved(session, Problem(2, all=True, shortest=flag, tree=True)) for flag in (False, True))
    expected = {}
    for line, duals in every.duals.items():
        key, defence = line.split()
        (answer,) = short.tree[key][defence]
        expected[line] = sum(dual.count(",") <= answer.count(",") for dual in [*every.tree[key][defence], *duals]) - 1
    assert {line: len(short.duals.get(line, [])) for line in expected} == expected
    assert 0 < sum(expected.values()) < sum(map(len, every.duals.values()))


def test_a_limit_leaves_the_tree_first_and_says_so():
    session = session_at(new_game("chess", ROOKS))
    whole = solved(session, Problem(2, all=True, tree=True))
    assert solved(session, Problem(2, all=True, tree=True)) == whole  # the engine is back at the position
    cut = [solved(session, Problem(2, all=True, tree=True, nodes=nodes)) for nodes in range(50, whole.nodes, 50)]
    assert all((each.duals, each.threats) == (whole.duals, whole.threats) for each in cut if each.complete)
    assert any(each.tree == whole.tree and not each.complete for each in cut)


def test_what_is_not_asked_for_is_null():
    session = session_at(new_game("chess", ROOKS))
    plain, tree = solved(session, Problem(2, all=True)), solved(session, Problem(2, tree=True))
    assert (plain.duals, plain.threats, tree.duals) == (None, None, None)
    older = plain.to_json().replace(',"duals":null,"threats":null', "")
    assert "duals" not in older and Solution.from_json(older) == plain


@pytest.mark.parametrize(
    ("variant", "position", "passed"),
    [
        ("chess", "4k3/8/8/8/3pP3/8/8/4K2R b K e3 0 7", "4k3/8/8/8/3pP3/8/8/4K2R w K - 0 8"),
        ("chess", "4k3/8/8/8/8/8/8/K3R3 b", None),
        ("scottish", "4k3/8/8/8/P3P3/8/8/4K3 b - a3,e3 0 4", "4k3/8/8/8/P3P3/8/8/4K3 w - - 0 5"),
        ("scottish", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1000", None),
        ("slide", "k6/7/7/7/3p3/K6 w e1* a4* 3 9", "k6/7/7/7/3p3/K6 b e1 a4* 3 9"),
    ],
)
def test_a_pass(variant, position, passed):
    game = after_pass(new_game(variant, position))
    assert (game and game.position()) == passed


@pytest.mark.parametrize("spec", BUILT_IN, ids=lambda spec: spec.name)
def test_two_passes_move_nothing(spec):
    game = new_game(spec)
    game.push_turn(game.random_turn(random.Random(1)))
    again = after_pass(after_pass(game))
    assert (again.picture(), again.turn, again.number > game.number) == (game.picture(), game.turn, True)
