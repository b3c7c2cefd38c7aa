"""Which random openings count as level."""

import random

import pytest

from heterodox.adapters.match.openings.level import level_opening
from heterodox.protocol.searches import Score
from heterodox.variants import new_game


def attempt_chosen(score_of):
    """`score_of` gets the number of the attempt, and the nodes of the search."""
    attempts = {}

    def judge(opening, limits):
        return Score("cp", score_of(attempts.setdefault(opening, len(attempts)), limits.nodes))

    return attempts[level_opening(new_game("chess"), random.Random(1), judge)]


@pytest.mark.parametrize(("first_score", "chosen"), [(150, 0), (-20, 0), (151, 1), (-400, 1), (0, 1)])
def test_a_lead_or_a_forced_draw_is_thrown_away(first_score, chosen):
    assert attempt_chosen(lambda attempt, _: 10 if attempt else first_score) == chosen


def test_where_level_openings_are_rare_one_must_stay_level_in_a_longer_search():
    def score_of(attempt, nodes):
        if attempt == 5:
            return 10 if nodes <= 30_000 else 700
        return 10 if attempt == 9 else 900

    assert attempt_chosen(score_of) == 9


def test_with_none_level_the_nearest_is_taken():
    assert attempt_chosen(lambda attempt, _: {7: 240, 20: -200, 30: 400}.get(attempt, 900)) == 20
