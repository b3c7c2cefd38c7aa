"""Scores are shown on one scale, whatever the network's own."""

import pytest

from heterodox.engine.engine import Engine
from heterodox.engine.evaluation.chances import calibrated
from heterodox.engine.games import flaggrid
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game


@pytest.mark.parametrize(
    ("score", "shown"), [(0, 0), (100, 350), (-100, -350), (-9000, -15_000), (19_990, 19_990), (-29_995, -29_995)]
)
def test_an_evaluation_is_scaled_but_never_into_a_win(score, shown):
    assert calibrated(score, 350) == shown


def test_the_factor_changes_every_score_shown_and_no_move(monkeypatch):
    def search(percent):
        monkeypatch.setattr(flaggrid, "SPEC", flaggrid.SPEC._replace(score_percent=percent))
        engine, reported = Engine(new_game("flaggrid").spec, 1), []
        engine.set_position(new_game("flaggrid").position(), [])
        last = engine.search(Limits(depth=5, lines=2), Control(), reported.append)
        lines = [line for progress in (*reported, last) for line in progress.lines]
        return [engine.evaluation(), *(line.score for line in lines)], [line.turns for line in lines]

    (scores, turns), (tripled, same_turns) = search(100), search(300)
    assert any(scores)
    assert (tripled, same_turns) == ([3 * score for score in scores], turns)
