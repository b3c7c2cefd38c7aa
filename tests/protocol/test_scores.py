"""What a search prints is true, also where play could take a shortcut."""

import random

import pytest
from support.daemon import forked, script, starting
from support.games import play

from heterodox.client import Engine
from heterodox.engine.search import timing

LASKER = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 11"
ONLY_REPLY = f"fen {LASKER} moves Qxh7+ Kxh7 Nxf6+ Kh6 Neg4+ Kg5 h4+ Kf4 g3+ Kf3 Be2+ Kg2 Rh2+"
# Black's only move takes the queen, which ends an Aussie series.
ONLY_SERIES = "fen 6Qk/8/8/8/8/8/PPP5/K5N1 b - - 0 4"
LONG_CLOCK = "wtime 6000000 btime 6000000"


def last_info(position, go, variant="chess", options=""):
    lines = script(f"{options}\nposition {position}\ngo {go}\n", "--variant", variant)
    return starting("info depth", lines)[-1]


def field(info, name):
    words = info.split()
    return int(words[words.index(name) + 1])


@pytest.mark.parametrize("go", ["movetime 20000", "movetime 20000 nodes 100000", "nodes 5000"])
def test_a_single_reply_gets_a_real_search(go):
    assert " score mate -1 " in last_info(ONLY_REPLY, go)


@pytest.mark.parametrize(
    ("variant", "position", "moves"), [("progressive", ONLY_SERIES, ""), ("chess", "startpos", "searchmoves a2a3")]
)
def test_only_a_game_clock_ends_the_search_of_a_single_turn(variant, position, moves):
    limit = 1_000_000
    analysis = "setoption name UCI_AnalyseMode value true"
    searched = [
        last_info(position, f"nodes {limit} {time} {moves}", variant, options)
        for time, options in [("movetime 100000", ""), (LONG_CLOCK, analysis), (LONG_CLOCK, "")]
    ]
    assert [field(info, "nodes") >= limit for info in searched] == [True, True, False]


def test_a_single_turn_on_the_clock_gets_a_moment():
    assert 0 < timing.for_clock(1, 0, 0, 30, 0.01).forced < timing.for_clock(3600, 0, 0, 30, 0.01).forced <= 0.02


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("chess", "8/8/3k4/8/8/3K4/8/8 w"),
        ("chess", "8/8/3k4/8/8/3KB3/8/8 b"),
        ("chess", "8/8/3k4/8/8/3KNN2/8/8 w"),
        ("chess", "8/8/3kb3/8/8/3KN3/8/8 w"),
        ("chess", "8/8/8/8/8/8/1q6/K6k w"),
        ("chess", "8/8/3k4/8/8/3KQ3/8/8 w - - 99 80"),
        ("chess", "7k/5Q2/6K1/8/8/8/8/8 b"),
        ("chess", "6k1/6p1/8/7Q/8/8/qr6/6K1 w"),
        ("chess", "k7/8/8/8/8/8/P7/K1B5 w"),
        ("chess", "5b1k/7p/7p/8/8/8/8/6K1 b"),
        ("chess", "8/8/8/3k4/8/8/4P3/4K3 w"),
        ("chess", "8/4k3/8/4K3/4P3/8/8/8 w"),
        ("chess", "8/8/8/4p3/4k3/8/4K3/8 b"),
        ("fair", "8/8/3k4/8/8/3K4/8/8 w"),
        ("graveyard", "8/8/3k4/8/8/3K4/8/8 w"),
        ("scottish", "8/8/3k4/8/8/3K4/8/8 w - - 0 9"),
        ("scottish", "8/8/8/4k3/8/8/8/KR6 w - - 0 9"),
        ("italian", "8/8/8/4k3/8/8/8/KR6 b - - 0 10"),
        ("slide", "k6/7/7/7/7/1R4K w e1 e8 99 60"),
    ],
)
def test_a_known_draw_is_a_draw(variant, position):
    info = last_info(f"fen {position}", "nodes 30000", variant, "setoption name UCI_ShowWDL value true")
    assert " score cp 0 wdl 0 1000 0 " in info


@pytest.mark.parametrize(
    "position", ["8/4k3/8/4K3/4P3/8/8/8 b", "8/8/8/4p3/4k3/8/4K3/8 w", "k7/8/8/8/8/8/P7/KB6 w", "8/8/8/7k/8/8/P7/K7 w"]
)
def test_an_ending_that_is_won_by_a_hair_is_no_draw(position):
    assert " cp 0 " not in last_info(f"fen {position}", "nodes 30000")


@pytest.mark.parametrize("variant", ["chess", "scottish"])
def test_a_level_fight_is_no_certain_draw(variant):
    assert field(last_info("startpos", "nodes 5000", variant, "setoption name UCI_ShowWDL value true"), "wdl") > 100


def test_a_search_that_ends_as_its_move_turns_out_to_lose_claims_no_more_than_before():
    """It then takes another move at a glance, which would often seem better than the best did."""
    game, rng, searches = play("flaggrid"), random.Random(1), ""
    for _ in range(400):
        game.push(game.random_move(rng))
        game = play("flaggrid") if game.outcome() else game
        searches += f"position fen {game.position()}\nucinewgame\ngo nodes {rng.randrange(100, 1000)}\n"
    glances, shown = [], []
    for line in script(searches, "--variant", "flaggrid"):
        if line.startswith("bestmove"):
            shown = []
        elif " cp " in line:
            if shown and field(line, "depth") < field(shown[-1], "depth"):
                glances.append(field(line, "cp") - field(shown[-1], "cp"))
            shown.append(line)
    assert glances
    assert max(glances) <= 0


def test_analysis_in_python_is_never_weakened():
    game = play("chess", "e4 e5")
    with Engine(forked()) as strong, Engine(forked(), options={"Skill Level": 0, "Variety": 500}) as weak:
        assert weak.analyse(game, nodes=20_000) == strong.analyse(game, nodes=20_000)
        assert weak.play(game, nodes=20_000).depth < strong.play(game, nodes=20_000).depth
