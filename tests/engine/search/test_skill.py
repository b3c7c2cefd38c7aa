"""How strong the lowest skill levels are, by seeded games against the benchmark's players."""

import importlib
import itertools
from pathlib import Path

import pytest

from heterodox.engine.search.skill import FULL_SKILL, HIGHEST_ELO, LOWEST_ELO, level_of, weakened
from heterodox.engine.values import Limits
from heterodox.variants import VARIANTS

GAMES = 10

# From its usual start, Chess960 would play the games of chess again.
every_game = pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "chess960"])


@pytest.fixture
def games(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "benchmarks")
    return importlib.import_module("skill_games")


def at_worst(tallies, count):
    """After each game, the tally if all further ones were lost. Once that is good enough, they needn't be played."""
    return (tally._replace(losses=count - tally.wins - tally.draws) for tally in tallies)


@every_game
def test_a_two_ply_player_wins_most_games_against_level_0(games, variant):
    tallies = games.tallies(variant, games.two_ply_player(variant), games.level_player(variant, 0), GAMES)
    assert any(tally.wins > GAMES / 2 for tally in tallies)


@every_game
def test_level_0_beats_a_random_mover(games, variant):
    tallies = games.tallies(variant, games.level_player(variant, 0), games.random_player(variant), 2 * GAMES)
    assert any(tally.wins > 2 * tally.losses + 1 for tally in at_worst(tallies, 2 * GAMES))


@every_game
def test_level_6_beats_level_0(games, variant):
    tallies = games.tallies(variant, games.level_player(variant, 6), games.level_player(variant, 0), GAMES)
    assert any(tally.score > 0.6 for tally in at_worst(tallies, GAMES))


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
