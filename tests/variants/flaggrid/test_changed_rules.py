"""Flag Grid under the keys of a variant file."""

import random
from itertools import islice

import pytest
from support.contract import check_kernel_perft, check_rules_perft, walk
from support.drawn_rules import SCALE, check_mate_score, check_solutions, definition
from support.games import legal, play, sample_perft_cases, sample_variant
from support.solving import random_positions

from heterodox.engine.spec import load_spec
from heterodox.engine.worker import new_features, new_kernel
from heterodox.variants import MoveError, RulesError, new_game
from heterodox.variants.fields import write_rows
from heterodox.variants.flaggrid.rules import FlagGridRules
from heterodox.variants.registry import find_variant

FIVE = "1x1o1/5/2F2/5/1o1x1 w 0 1"


def flag_grid(start=None, **rules):
    return definition("flaggrid", start, **rules)


def scattered(rng, size, stones):
    squares = ["."] * size**2
    symbols = [rng.choice("FFXXO"), "x", "o", *rng.choices("xo", k=stones)]
    for square, symbol in zip(rng.sample(range(size**2), len(symbols)), symbols, strict=True):
        squares[square] = symbol
    rows = write_rows("".join(squares[first : first + size]) for first in range(0, size**2, size))
    return f"{rows} {rng.choice('wb')} {rng.choice((0, 0, 0, 97, 98))} 9"


def drawn_variant(rng):
    size = rng.randint(5, 9)
    rules = {"size": size, "count": rng.choice(("row-or-column", "line")), "flag_counts": rng.random() < 0.5}
    for key in ("white_bases", "black_bases"):
        if rng.random() < 0.7:
            rules[key] = rng.sample(FlagGridRules(size).squares, rng.choice((0, 1, 2, 3, 8, size**2)))
    return flag_grid(write_rows(["xFo".ljust(size, "."), *["." * size] * (size - 1)]) + " w", **rules), size


@pytest.mark.parametrize("case", list(sample_perft_cases("small-flag")))
def test_perft_of_the_sample(case):
    check_rules_perft(*case)
    check_kernel_perft(*case)


@pytest.mark.parametrize("seed", range(12 * SCALE))
def test_the_kernel_keeps_the_contract(seed):
    rng = random.Random(seed)
    variant, size = drawn_variant(rng)
    for stones in (4, 12, size**2 - 4):
        walk(variant, scattered(rng, size, stones), seed, 500)


def test_proofs_and_mate_scores_are_those_of_the_rules():
    rng, wins, mates = random.Random(SCALE), [], []
    for _ in range(15 * SCALE):
        variant, size = drawn_variant(rng)
        for game in islice(random_positions(variant, rng, scattered, size=size, stones=2), 2):
            wins.append(check_solutions(variant, game, 2))
            mates.append(check_mate_score(variant, game, 2))
    assert set(wins) == set(mates) == {True, False}


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ({}, {"c3c2", "c3c4", "c3b3", "c3d3", "c3b2", "c3d4", "c3b4", "c3d2"}),
        ({"count": "line"}, {"c3c2", "c3c4", "c3b3", "c3d3", "c3a1", "c3e5", "c3b4", "c3d2"}),
        ({"count": "line", "flag_counts": True}, {"c3c1", "c3c5", "c3b3", "c3d3", "c3a1", "c3e5", "c3b4", "c3d2"}),
    ],
)
def test_how_far_a_stone_goes(rules, moves):
    assert legal(new_game(flag_grid("o4/2F2/2x2/5/5 w", size=5, **rules))) == moves


def test_a_carried_flag_adds_nothing_to_a_count():
    position = "o4/5/2X2/5/5 w"
    assert legal(new_game(flag_grid(position, size=5, flag_counts=True))) == legal(
        new_game(flag_grid(position, size=5))
    )


def test_the_bases_are_the_corners_of_a_smaller_board():
    squares = new_game(sample_variant("small-flag")).picture().grids[0].squares
    assert {each.name: each.mark.side for each in squares if each.mark} == {"g1": "w", "a7": "w", "a1": "b", "g7": "b"}


@pytest.mark.parametrize(("carrier", "result"), [("o4/5/2X2/5/5 w", "1-0"), ("x4/5/2O2/5/5 b", "0-1")])
def test_a_shared_base_serves_both(carrier, result):
    game = play(flag_grid(FIVE, size=5, white_bases=["c2"], black_bases=["C2"]), "c3c2", carrier)
    assert game.outcome().result == result
    assert "<svg" in game.svg() and "#" in new_game(game.spec).diagram()


def test_a_square_beyond_the_board_is_named():
    with pytest.raises(MoveError, match="there is no square f1; they run from a1 to e5"):
        play(flag_grid(FIVE, size=5), "b1f1")


@pytest.mark.parametrize(
    ("variant", "complaint"),
    [
        (flag_grid(size=4), "'size': it must be a whole number from 5 to 9"),
        (flag_grid(size=7), "'start'.* the usual one is for size 9, not 7"),
        (flag_grid(FIVE), "'start'.* a board has 9 rows"),
        (flag_grid(FIVE, size=5, white_bases=["f1"]), "'white_bases'.* from a1 to e5, and .*f1"),
        (flag_grid(black_bases=[["a1"]]), "'black_bases'.* from a1 to i9"),
        (flag_grid(black_bases="a1"), "'black_bases': it must be a list of squares"),
        (flag_grid(black_bases=["a1", "A1"]), "'black_bases'.* has a1 twice"),
        (flag_grid(count="rows"), '\'count\': it must be "row-or-column" or "line"'),
        (flag_grid(flag_counts=1), "'flag_counts': it must be true or false"),
        (flag_grid("o4/5/2X2/5/5 w", size=5, white_bases=["c3"]), "'start'.* over already"),
    ],
)
def test_a_bad_value_is_refused(variant, complaint):
    with pytest.raises(RulesError, match=complaint):
        find_variant(variant)


@pytest.mark.parametrize("seed", range(10))
def test_a_definition_gives_the_same_game(seed):
    spec = find_variant(drawn_variant(random.Random(seed))[0])
    assert find_variant(spec.definition) == spec


def test_the_card_states_the_changes():
    card = find_variant(flag_grid(FIVE, size=5, white_bases=[], count="line", flag_counts=True)).card
    text = " ".join(card.rules)
    for words in ("5 by 5", "White has no base", "Black's bases are a1 and e5.", "whole line", "and the loose flag."):
        assert words in text
    assert "two bases" not in card.goal


def inputs(variant, position):
    spec = load_spec(find_variant(variant))
    text = new_kernel(spec)
    text.load(position)
    return sorted(new_features(spec, text).active_rows()[0])


def test_the_network_confuses_only_positions_that_are_alike():
    position, turned = "o5/1X4/6/6/3x2/6 w 0 1", "6/2x3/6/6/4X1/5o w 0 1"
    swapped = "5x/4O1/6/6/2o3/6 b 0 1"
    corners = flag_grid(position, size=6)
    assert inputs(corners, position) == inputs(corners, turned) == inputs(corners, swapped)
    opposite = flag_grid(position, size=6, white_bases=["f1"], black_bases=["a1"])
    assert inputs(opposite, turned) != inputs(opposite, position) == inputs(opposite, swapped)
    unlike = flag_grid(position, size=6, white_bases=["f1", "a6"], black_bases=[])
    assert inputs(unlike, position) not in (inputs(unlike, swapped), inputs(unlike, "x5/1O4/6/6/3o2/6 b 0 1"))
