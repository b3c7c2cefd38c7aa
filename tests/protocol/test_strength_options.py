"""Threads, Skill Level, UCI_Elo, Variety, Seed and UCI_AnalyseMode."""

import re

import pytest
from support.daemon import ERROR, best_moves, script, starting
from support.games import play

from heterodox.engine.search.skill import HIGHEST_ELO, LOWEST_ELO
from heterodox.variants import VARIANTS


def opening(variant):
    return best_moves(script("go depth 1\n", "--variant", variant))[0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_threads_follow_the_game_and_stop(variant):
    first = opening(variant)
    commands = f"move {first}\nsetoption name Threads value 3\ngo nodes 60000\ngo infinite\nundo\ngo movetime 50\n"
    lines = script(commands, "--variant", variant)
    assert not starting(ERROR, lines)
    answers = best_moves(lines)
    assert [play(variant, f"{first} {move}").turn for move in answers[:2]] == [True, True]
    assert play(variant, answers[2]).turn is False


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("variant", VARIANTS)
def test_variety_follows_the_seed(variant, depth):
    seeds = (1, *range(1, 9))
    searches = "".join(f"setoption name Seed value {seed}\nucinewgame\ngo depth {depth}\n" for seed in seeds)
    varied = best_moves(script(f"setoption name Variety value 600\n{searches}", "--variant", variant))
    assert varied[0] == varied[1]
    assert len(set(varied)) > 1
    assert len(set(best_moves(script(searches, "--variant", variant)))) == 1


def test_variety_chooses_only_among_nearly_equal_moves():
    commands = "setoption name Variety value 100\nmove e4 e5 Qh5 Nf6 a3\n" + "go depth 4\n" * 20
    assert set(best_moves(script(commands))) == {"f6h5"}


def nodes_with(*settings):
    commands = "".join(f"setoption name {name} value {value}\n" for name, value in (("Seed", 1), *settings))
    return int(re.search(r" nodes (\d+)", script(f"{commands}go nodes 100000\n")[-2])[1])


def test_a_lower_skill_level_searches_less():
    nodes = [nodes_with(("Skill Level", level)) for level in (0, 5, 12, 20)]
    assert nodes[0] < nodes[1] < nodes[2] < 100000 <= nodes[3]


def test_an_elo_takes_the_place_of_the_skill_level_once_strength_is_limited():
    def limited(elo):
        return nodes_with(("Skill Level", 3), ("UCI_LimitStrength", "true"), ("UCI_Elo", elo))

    assert limited(LOWEST_ELO) == nodes_with(("Skill Level", 0))
    assert limited(HIGHEST_ELO) == nodes_with(("Skill Level", 18))
    assert limited(LOWEST_ELO) < limited(1500) < limited(1600) < limited(HIGHEST_ELO)
    assert nodes_with(("UCI_Elo", LOWEST_ELO)) >= 100000


def test_analyse_mode_searches_at_full_strength():
    def search(options):
        lines = script(f"{options}go nodes 20000\n")
        return re.search(r" score .* nodes \d+", lines[-2])[0], lines[-1]

    weak = "setoption name Skill Level value 0\nsetoption name Variety value 1000\nsetoption name Seed value 1\n"
    assert search(f"{weak}setoption name UCI_AnalyseMode value true\n") == search("") != search(weak)
