"""Scores are shown on one scale, whatever the network's own."""

import pytest
from support.networks import random_network

from heterodox.engine.engine import Engine
from heterodox.engine.evaluation.chances import Scale
from heterodox.engine.evaluation.network import DamagedNetworkError, parse_network
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game


@pytest.mark.parametrize(
    ("score", "shown"), [(0, 0), (100, 350), (-100, -350), (-9000, -15_000), (19_990, 19_990), (-29_995, -29_995)]
)
def test_an_evaluation_is_scaled_but_never_into_a_win(score, shown):
    assert Scale(350, 350).shown(score) == shown


@pytest.mark.parametrize(("score", "shown"), [(50, 100), (100, 200), (300, 300), (-700, -500)])
def test_what_is_beyond_a_clear_lead_has_a_percentage_of_its_own(score, shown):
    assert Scale(200, 50).shown(score) == shown


def scores_and_turns(scale):
    game, reported = new_game("flaggrid"), []
    engine = Engine(game.spec, 1)
    engine.set_network(random_network("flaggrid")._replace(scale=scale))
    engine.set_position(game.position(), [])
    last = engine.search(Limits(depth=5, lines=2), Control(), reported.append)
    lines = [line for progress in (*reported, last) for line in progress.lines]
    return [engine.evaluation(), *(line.score for line in lines)], [line.turns for line in lines]


def test_the_scale_changes_every_score_shown_and_no_move():
    scores, turns = scores_and_turns(Scale(100, 100))
    assert any(scores)
    assert scores_and_turns(Scale(300, 300)) == ([3 * score for score in scores], turns)


def test_a_network_that_states_no_scale_has_its_games():
    assert scores_and_turns(None) == scores_and_turns(Scale(350, 350))


def test_the_file_keeps_the_scale():
    network = random_network("flaggrid")._replace(scale=Scale(120, 80))
    assert parse_network(network.to_bytes()) == network


@pytest.mark.parametrize("scale", [Scale(0, 100), Scale(100, -5), Scale(100, 10**400), Scale(1.5, 100)])
def test_a_scale_out_of_range_is_damage(scale):
    with pytest.raises(DamagedNetworkError):
        parse_network(random_network("flaggrid")._replace(scale=scale).to_bytes())
