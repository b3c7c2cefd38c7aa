"""How strong the lowest skill levels are, by seeded games against the benchmark's players."""

import importlib
import itertools
from pathlib import Path

import pytest

from heterodox.engine.search.skill import FULL_SKILL, HIGHEST_ELO, LOWEST_ELO, level_of, weakened
from heterodox.engine.values import Limits
from heterodox.variants import VARIANTS

GAMES = 10


@pytest.fixture
def games(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "benchmarks")
    return importlib.import_module("skill_games")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_two_ply_player_wins_most_games_against_level_0(games, variant):
    assert games.play(variant, games.two_ply_player(variant), games.level_player(variant, 0), GAMES).wins > GAMES / 2


@pytest.mark.parametrize("variant", VARIANTS)
def test_level_0_beats_a_random_mover(games, variant):
    tally = games.play(variant, games.level_player(variant, 0), games.random_player(variant), 2 * GAMES)
    assert tally.wins > 2 * tally.losses + 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_level_6_beats_level_0(games, variant):
    assert games.play(variant, games.level_player(variant, 6), games.level_player(variant, 0), GAMES).score > 0.6


def test_each_level_is_less_limited_than_the_last():
    levels = [weakened(Limits(), level) for level in range(FULL_SKILL)]
    for lower, upper in itertools.pairwise(levels):
        assert lower.nodes < upper.nodes
        assert lower.noise > upper.noise
        assert 0 <= lower.lapse_rate - upper.lapse_rate < 0.15
    assert weakened(Limits(), FULL_SKILL) == Limits()


def test_a_higher_elo_is_a_higher_level():
    levels = [level_of(elo) for elo in range(LOWEST_ELO, HIGHEST_ELO + 1)]
    assert levels[0] == 0
    assert all(lower < upper for lower, upper in itertools.pairwise(levels))
