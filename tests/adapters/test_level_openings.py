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


def test_without_a_network_any_opening_is_better_than_a_won_one():
    attempts = []

    def judge(opening, limits):
        attempts.append(opening)
        return Score("mate", 3) if len(attempts) < 5 else Score("cp", 0)

    assert level_opening(new_game("chess"), random.Random(1), judge) == attempts[4]


def test_a_game_that_is_soon_decided_gets_fewer_turns_unless_they_are_asked_for():
    def judge(opening, limits):
        return Score("mate", 1) if len(opening.moves) > 4 else Score("cp", 10)

    assert len(level_opening(new_game("chess"), random.Random(1), judge).moves) == 4
    assert len(level_opening(new_game("chess"), random.Random(1), judge, 6).moves) == 6


def test_a_game_that_no_turn_outlasts_begins_at_its_start():
    start = new_game("chess", "7k/8/8/8/8/8/1q6/K7 w - - 0 1")
    assert level_opening(start, random.Random(1), None) == (start.position(), ())
    assert level_opening(start, random.Random(1), None, 1) is None


@pytest.mark.parametrize(
    ("rules", "turns"),
    [("", 3), ("growth = 0", 6), ("lengths = [2], growth = 0", 3), ("lengths = [9]", 1), ("growth = 99", 1)],
)
def test_random_series_hold_about_six_moves(rules, turns):
    game = new_game(f"{{name = 'x', base = 'scottish', rules = {{{rules}}}}}")
    for text in level_opening(game, random.Random(1), lambda opening, limits: Score("cp", 10)).moves:
        game.push(game.parse_move(text))
    assert game.number == 1 + turns
