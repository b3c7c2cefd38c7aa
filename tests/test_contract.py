"""What every game in the registry must do, and that its two implementations agree."""

import pytest
from support.contract import check_kernel_perft, check_rules_perft, walk
from support.games import EXTREMES, perft_cases

from heterodox.variants import VARIANTS, new_game

CASES = [pytest.param(*case, id=f"{case[0]}-{n}") for n, case in enumerate(perft_cases())]


@pytest.mark.parametrize(("variant", "position", "counts"), CASES)
def test_rules_perft(variant, position, counts):
    check_rules_perft(variant, position, counts)


@pytest.mark.parametrize(("variant", "position", "counts"), CASES)
def test_kernel_perft(variant, position, counts):
    check_kernel_perft(variant, position, counts)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_from_the_start(variant, seed):
    walk(variant, None, seed, 60_000 if variant == "rambo" else 25_000)


@pytest.mark.parametrize(("variant", "position", "counts"), CASES)
def test_random_games_from_tricky_positions(variant, position, counts):
    walk(variant, position, counts[0], 8_000)


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_random_games_from_extreme_positions(variant, position):
    walk(variant, position.replace(" 0 1000", " 0 900").replace("9" * 18, "99"), 1, 5_000)


@pytest.mark.parametrize("graveyards", [0, 2, 9])
def test_random_games_with_other_graveyards(graveyards):
    walk("graveyard", None, graveyards, 20_000, graveyards=graveyards)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_fork_is_independent(variant):
    game = new_game(variant)
    start, move = game.position(), next(game.legal_moves())
    fork = game.fork()
    fork.push(move)
    assert game.position() == start != fork.position()
    with pytest.raises(IndexError):
        fork.fork().pop()
