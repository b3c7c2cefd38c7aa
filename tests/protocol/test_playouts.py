"""Random playouts, held to the Python rules."""

import random
from collections import Counter

import pytest
from support.games import EXTREMES, play

from heterodox.playouts import Playout, random_playout
from heterodox.variants import VARIANTS, new_game


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_rules_agree_with_every_turn_and_the_result(variant):
    rng = random.Random(1)
    for _ in range(2):
        game = new_game(variant, graveyards=2)
        game.push_turn(game.random_turn(rng))
        before = game.history()
        playout = random_playout(game, rng, turns=600)
        assert game.history() == before
        for turn in playout.turns:
            assert game.outcome() is None
            assert game.push_turn(turn) == turn
        assert playout.result == (game.outcome().result if game.outcome() else "*")
        assert playout.result != "*" or len(playout.turns) == 600


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_playout_ends_by_itself_and_a_seed_repeats_it(variant):
    first, same, other = (random_playout(new_game(variant), random.Random(seed)) for seed in (1, 1, 2))
    assert first == same != other
    assert first.result in ("1-0", "0-1", "1/2-1/2")


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("chess", "4r2k/8/8/8/8/8/4R3/4K3 w"),
        ("fair", "4r2k/8/8/8/8/8/P3B3/4K2N w - - 0 9"),
        ("rambo", "Ab Mk w jr - - - - - - 9"),
    ],
)
def test_each_legal_move_is_equally_likely(variant, position):
    """In these positions some first parts have more sequels than others, and some candidates are illegal."""
    game, rng = new_game(variant, position), random.Random(0)
    legal = set(game.legal_moves())
    draws = 5000
    texts = Counter(random_playout(game, rng, turns=1).turns[0] for _ in range(draws))
    counts = Counter()
    for text, count in texts.items():
        counts[game.parse_move(text)] += count
    assert counts.keys() <= legal
    expected, freedom = draws / len(legal), len(legal) - 1
    chi_square = sum((counts[move] - expected) ** 2 / expected for move in legal)
    assert chi_square < freedom + 4 * (2 * freedom) ** 0.5


def test_earlier_positions_count_towards_a_repetition():
    game = play("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
    assert random_playout(game) == Playout((), "1/2-1/2")
    assert random_playout(new_game("chess", game.position()), turns=0) == Playout((), "*")


def test_it_finishes_a_series_that_is_begun():
    game = play("scottish", "e4 a6")
    (rest,) = random_playout(game, turns=1).turns
    assert game.push_turn(rest) == rest
    assert game.series() == (0, 3)


@pytest.mark.parametrize(("variant", "position"), EXTREMES)
def test_extreme_positions(variant, position):
    game = new_game(variant, position)
    for turn in random_playout(game, random.Random(0), turns=1).turns:
        assert game.push_turn(turn) == turn


def test_a_negative_length_is_refused():
    with pytest.raises(ValueError, match="negative"):
        random_playout(new_game(), turns=-1)
