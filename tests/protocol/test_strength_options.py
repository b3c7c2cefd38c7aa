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


def test_an_elo_beyond_the_range_takes_its_nearer_end():
    def play_at(elo):
        settings = {"UCI_LimitStrength": "true", "Seed": 1, "UCI_Elo": elo}
        options = "".join(f"setoption name {name} value {value}\n" for name, value in settings.items())
        lines = script(f"{options}go depth 9\nmove e4\ngo depth 9\n")
        assert not starting(ERROR, lines)
        return re.findall(r" nodes \d+| pv .*", "\n".join(lines))

    assert play_at(-5) == play_at(0) == play_at(LOWEST_ELO - 1) == play_at(LOWEST_ELO) != play_at(1500)
    assert play_at(HIGHEST_ELO + 1) == play_at(HIGHEST_ELO) != play_at(1500)
    assert starting(ERROR, script("setoption name UCI_Elo value weak\n"))


def test_cecp_takes_an_elo_beyond_the_range_too():
    lines = script("xboard\noption UCI_Elo=0\noption UCI_Elo=9999\nping 1\n")
    assert list(filter(None, lines)) == ["pong 1"]


def as_beginner(variant, commands, seeds=range(1, 21)):
    searches = "".join(f"setoption name Seed value {seed}\nucinewgame\n{commands}\n" for seed in seeds)
    lines = script(f"setoption name Skill Level value 0\n{searches}", "--variant", variant)
    assert not starting(ERROR, lines)
    return lines


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_beginner_follows_the_seed(variant):
    commands = f"position startpos moves {opening(variant)}\ngo nodes 1000"
    chosen = best_moves(as_beginner(variant, commands, [*range(1, 9), *range(1, 9)]))
    assert chosen[:8] == chosen[8:]
    assert len(set(chosen)) > 3


@pytest.mark.parametrize(
    ("variant", "moves", "allowed"),
    [
        ("chess", "f3 e5 g4", ["a7a6", "b7b6", "h7h6"]),  # and not the mate
        ("fair", "e4", ["a7a6,h7h6", "b7b6", "c7c5,d7d5"]),
        ("rambo", "N,GIc", ["WW,ACb", "EE,jS"]),
        ("scottish", "e4 e5 Nc6", ["a2a3", "h2h4,h4h5"]),
    ],
)
def test_a_beginner_keeps_to_searchmoves(variant, moves, allowed):
    commands = f"position startpos moves {moves}\ngo nodes 1000 searchmoves {' '.join(allowed)}"
    chosen = best_moves(as_beginner(variant, commands))
    assert all(turn.startswith(tuple(allowed)) for turn in chosen)
    assert all(any(turn.startswith(beginning) for turn in chosen) for beginning in allowed)


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("chess", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"),
        ("fair", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 9"),
        ("scottish", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 5"),
        ("flaggrid", "7X1/9/9/9/4o4/9/x8/9/9 w 0 9"),
        ("rambo", "Gc Ah w jograpL3 jograpL3 - - - - - 9"),
    ],
)
def test_a_beginner_takes_a_win_by_one_move(variant, position):
    for turn in best_moves(as_beginner(variant, f"position fen {position}\ngo nodes 1000")):
        assert play(variant, turn, position).outcome().winner is True


def test_a_beginner_overlooks_a_queen_and_scores_the_line_that_it_plays():
    lines = as_beginner("chess", "position fen 6k1/5ppp/8/3q4/4Q3/8/5PPP/6K1 b - - 0 1\ngo nodes 1000", range(1, 41))
    reports = [lines[index - 1] for index, line in enumerate(lines) if line.startswith("bestmove")]
    scores = {report.split(" pv ")[1][:4]: re.search(r"score \w+ (-?\d+)", report)[1] for report in reports}
    # Unless the queen moves, White takes it or mates.
    careless = [int(score) for move, score in scores.items() if move[:2] != "d5"]
    assert len(careless) > 2
    assert max(careless) < 0 < int(scores["d5e4"])


def test_a_weak_level_searches_its_turn_however_few_the_nodes():
    lines = as_beginner("fair", "position startpos moves e4 d5,e5\ngo nodes 1")
    assert not starting("info depth 0", lines)


def test_a_search_for_a_mate_is_never_weakened():
    commands = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\ngo mate 2"
    lines = as_beginner("chess", commands, range(1, 4))
    assert best_moves(lines) == ["a1a6"] * 3
    assert starting("info string", lines) == ["info string verdict win"] * 3
    assert best_moves(as_beginner("chess", "go mate 1", range(1, 4))) == best_moves(script("go mate 1\n")) * 3
