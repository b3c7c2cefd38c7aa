"""The solver against a brute force over the Python rules, and each game's shortcuts against the solver without them."""

import os
import random
from itertools import islice

import pytest
from support.games import play, random_move
from support.solving import forces_win, random_positions, solve, solve_plainly, turns_of, winning_turns

from heterodox.engine.proof.depth_first import examine
from heterodox.engine.proof.proof_numbers import pursue
from heterodox.engine.proof.solver import new_pool
from heterodox.engine.search.control import Control
from heterodox.engine.spec import load_spec
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

SCALE = int(os.environ.get("SOLVER_TRIALS", "1"))  # a larger number tries so many times as many positions
SERIES = ("progressive", "scottish", "italian")
MOST_NODES = 8_000 * SCALE  # the rules take seconds over series that have more


def sample(variant, count, **options):
    return islice(random_positions(variant, random.Random(SCALE), **options), count * SCALE)


def pool_for(variant, position):
    pool = new_pool(load_spec(find_variant(variant)), position, [], 4, 1)
    pool.set_limits(Control(), None)
    return pool


def reached(variant, position, turns):
    return [play(variant, turn, position).position() for turn in turns]


@pytest.mark.parametrize(
    ("variant", "turns", "count", "options"),
    [
        *((variant, 2, 8, {}) for variant in ("chess", "graveyard", "slide", "flaggrid")),
        ("rambo", 2, 2, {}),
        ("fair", 1, 10, {}),
        ("fair", 2, 2, {"white": 1, "black": 0}),
        *((variant, 1, 8, {"lengths": (2, 3)}) for variant in SERIES),
        *((variant, 2, 2, {"lengths": (1,), "white": 1, "black": 0}) for variant in SERIES),
    ],
)
def test_all_solutions_are_those_of_the_rules(variant, turns, count, options):
    wins = 0
    for game in sample(variant, 100, **options):
        position = game.position()
        answer = solve(variant, position, turns, all=True)
        if (answer.verdict == "win") != (wins % 2 == 0):  # as many with a win as without
            continue
        if variant in SERIES and solve_plainly(variant, position, turns, all=True).nodes > MOST_NODES:
            continue
        expected = winning_turns(game, turns)
        assert (answer.verdict, answer.count, answer.complete) == ("win" if expected else "none", len(expected), True)
        assert sorted(reached(variant, position, answer.solutions)) == sorted(set(expected.values())), position
        wins += 1
        if wins == count * SCALE:
            break
    assert wins >= 2


@pytest.mark.parametrize("variant", SERIES)
def test_the_shortest_series_are_those_of_the_rules(variant):
    games = (game for game in sample(variant, 50, lengths=(3,)) if solve(variant, game.position(), 1).solutions)
    for game in islice(games, 3 * SCALE):
        lengths = [turn.count(",") for turn in winning_turns(game, 1)]
        assert solve(variant, game.position(), 1, shortest=True).solutions[0].count(",") == min(lengths)
        assert solve(variant, game.position(), 1, shortest=True, all=True).count == lengths.count(min(lengths))


def check_tree(game, tree, attacker, turns):
    for turn, defences in tree.items():
        game.push_turn(turn)
        assert forces_win(game, attacker, 0) if not defences else turns > 1
        possible = {game.position() for _ in turns_of(game)} if defences else set()
        for defence, answers in defences.items():
            game.push_turn(defence)
            possible.remove(game.position())
            assert len(answers) == 1 and not game.outcome()
            check_tree(game, answers, attacker, turns - 1)
            game.pop_turn()
        assert not possible
        game.pop_turn()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_tree_answers_every_defence(variant):
    turns = 3 if variant in ("chess", "graveyard", "flaggrid") else 2
    options = {"lengths": (1,)} if find_variant(variant).turn.kind == "series" else {}
    games = (g for g in sample(variant, 200, **options) if solve(variant, g.position(), turns).turns == turns)
    games = list(islice(games, SCALE))
    for game in games:
        answer = solve(variant, game.position(), turns, tree=True)
        assert answer.complete and list(answer.tree) == answer.solutions
        check_tree(game, answer.tree, game.turn, turns)
    assert games


@pytest.mark.parametrize(
    ("variant", "turns", "count", "options"),
    [
        *((variant, 1, 60, {"white": 3, "black": 5, "lengths": (1, 2, 3, 4, 5)}) for variant in SERIES),
        *((variant, 1, 8, {"white": 1, "black": 3, "lengths": (6, 7, 10, 11)}) for variant in SERIES),
        *((variant, 2, 20, {"lengths": (1, 2)}) for variant in SERIES),
        ("rambo", 2, 20, {"open_units": 20, "powers": 3}),
        ("rambo", 3, 20, {"open_units": 8}),
    ],
)
def test_a_games_shortcuts_change_no_answer(variant, turns, count, options):
    verdicts = set()
    for game in sample(variant, count, **options):
        answers = [way(variant, game.position(), turns, all=True) for way in (solve, solve_plainly)]
        assert len({(answer.verdict, answer.count, answer.complete) for answer in answers}) == 1, game.position()
        verdicts.add(answers[0].verdict)
    assert verdicts == {"win", "none"}


@pytest.mark.parametrize("variant", SERIES)
def test_the_mate_finder_counts_as_the_plain_search_does_in_random_games(variant):
    """These have the castling, en passant, pins and promotions that small positions seldom do."""
    rng, wins = random.Random(SCALE), 0
    for _ in range(25 * SCALE):
        game = new_game(variant)
        for _ in range(rng.randrange(3, 11)):
            if not game.outcome():
                game.push_turn(game.random_turn(rng))
        position = f"{game.position().rsplit(' ', 1)[0]} {rng.choice((2, 3, 3))}"
        if not game.outcome():
            plain = solve_plainly(variant, position, 1, all=True)
            assert solve(variant, position, 1, all=True).count == plain.count, position
            wins += plain.count > 0
    assert wins


@pytest.mark.parametrize("variant", ["chess", "graveyard", "fair", "slide", "flaggrid", "rambo"])
def test_proof_numbers_agree_with_the_depth_first_search(variant):
    turns, wins = 4 if variant in ("chess", "flaggrid") else 3, set()
    for game in sample(variant, 20):
        won = [method(pool_for(variant, game.position()).leader, turns, 0) > 0 for method in (examine, pursue)]
        assert won[0] == won[1], game.position()
        wins.add(won[0])
    assert wins == {True, False}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_position_has_one_identity_however_it_was_reached(variant):
    rng, game, moves = random.Random(1), new_game(variant), []
    spec, start = load_spec(find_variant(variant)), game.position()
    while len(moves) < 30 and not game.outcome():
        move = random_move(game, rng)
        moves.append(game.move_text(move))
        game.push(move)
        played, read = new_pool(spec, start, moves, 1, 1), new_pool(spec, game.position(), [], 1, 1)
        assert played.leader.identity == read.leader.identity
