"""How a search shares out its clock."""

import pytest

from heterodox.engine.engine import Engine
from heterodox.engine.search.timing import for_clock, for_move_time, planned_turns
from heterodox.variants import VARIANTS
from heterodox.variants.registry import find_variant

OVERHEAD = 0.01


@pytest.mark.parametrize("left", [-5.0, 0.0, 0.001, 0.05, 1.0, 600.0])
@pytest.mark.parametrize("increment", [0.0, 0.01, 60.0])
@pytest.mark.parametrize("turns_to_go", [0, 1, 40])
def test_a_budget_never_spends_the_whole_clock(left, increment, turns_to_go):
    soft, hard, forced = for_clock(left, increment, turns_to_go, 30, 0.01)
    assert 0 <= forced <= soft <= hard <= max(0.0, left - 0.01) * 0.8
    assert (hard > 0) == (left > 0.01)


def test_move_time_leaves_room_for_the_overhead():
    assert for_move_time(0.5, 0.01).hard == pytest.approx(0.49)


def clock_after(turns, clock_turns, seconds):
    """In a game without increment. Each search takes twice its soft limit, and each turn all of the overhead."""
    for number in range(1, turns + 1):
        budget = for_clock(seconds, 0, 0, planned_turns(clock_turns, number), OVERHEAD)
        seconds -= min(2 * budget.soft, budget.hard) + OVERHEAD
    return seconds


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_clock_is_used_and_yet_lasts_through_a_long_game(variant):
    turns = Engine(find_variant(variant), 1).clock_turns
    assert 1 < clock_after(2 * turns, turns, 60) < 15
    assert clock_after(6 * turns + 40, turns, 60) > 0


def test_a_huge_move_number_leaves_time_to_think():
    assert for_clock(60, 0, 0, planned_turns(40, 10**17), OVERHEAD).soft > 0.5
