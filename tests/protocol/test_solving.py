"""The daemon's `solve` and `go mate`, and the client's way to them."""

import json
import time

import pytest
from support.daemon import ERROR, best_moves, forked, script, starting

from heterodox.client import Engine
from heterodox.protocol import jobs
from heterodox.protocol.client import Client
from heterodox.protocol.errors import EngineRefusal
from heterodox.protocol.session import Session
from heterodox.protocol.solutions import Problem
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


def answers(lines):
    return [json.loads(line.removeprefix("solved ")) for line in starting("solved ", lines)]


def test_a_piped_solve_is_finished():
    (answer,) = answers(script(f"position fen {MORPHY}\nsolve turns 2 all tree\n"))
    assert answer.pop("tree")["a1a6"]["b7a6"] == {"b6b7": {}}
    assert answer.pop("nodes") > 0
    assert answer == {
        "position": MORPHY,
        "verdict": "win",
        "turns": 2,
        "ruled_out": 1,
        "solutions": ["a1a6"],
        "count": 1,
        "complete": True,
        "duals": {},
        "threats": {"a1a6": []},
    }


@pytest.mark.parametrize("limit", ["nodes 1000", "movetime 50"])
def test_a_limit_gives_unknown(limit):
    (answer,) = answers(script(f"solve turns 30 {limit}\n"))
    assert (answer["verdict"], answer["complete"]) == ("unknown", False)


def test_a_refused_solve_is_still_answered():
    commands = ["solve", "solve turns 0", "solve turns 65", "solve turns 1 al", "position fen x\nsolve turns 1"]
    lines = script("\n".join(commands))
    assert answers(lines) == [None] * len(commands)
    assert len(starting(ERROR, lines)) == len(commands) + 1


def test_solve_reports_progress_and_answers_queries_until_it_is_stopped(daemon):
    daemon.send("solve turns 30")
    assert json.loads(daemon.until("solving ")[-1].split(" ", 1)[1])["nodes"] > 0
    assert starting("fen ", daemon.ask("fen"))
    daemon.send("stop")
    assert answers(daemon.until("solved "))[0]["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("variant", "text", "best"),
    [
        ("scottish", "move e4 a6 a5\ngo mate 1\n", "f7"),
        ("chess", f"position fen {MORPHY}\ngo mate 2\n", "a1a6"),
        ("graveyard", "go mate 5\nposition startpos\n", ("e2e3", "e2e4")),
    ],
)
def test_a_piped_go_mate_gets_time_to_finish(variant, text, best):
    lines = script(text, "--variant", variant)
    assert lines[-2] == "info string verdict win"
    assert best_moves(lines)[0].endswith(best)


@pytest.mark.parametrize("text", ["go mate 30\nstop\n", "go mate 30\nquit\n", "go mate 30 infinite\n"])
def test_a_stop_does_not_wait_for_go_mate(text):
    started = time.monotonic()
    assert starting("info string", script(text)) in (["info string verdict unknown"], [])  # a quit may overtake the go
    assert time.monotonic() - started < 9


def test_go_mate_makes_way_once_its_time_is_up():
    said = []
    listener = jobs.Listener(lambda *_: None, said.append, said.append, said.append)
    search = jobs.Search(
        Session(find_variant("chess"), print), jobs.SearchLimits(mate=30), listener, time.perf_counter() - 9.9
    )
    search.make_way()
    search.run()
    assert said[0] == "unknown" and said[1]


def test_a_game_that_is_over_has_no_win():
    lines = script("move f3 e5 g4 Qh4\ngo mate 1\nsolve turns 1\n")
    assert starting("info string", lines) == ["info string verdict none"]
    assert answers(lines)[0]["verdict"] == "none"


def test_the_client_solves():
    with Client(forked("--variant", "scottish"), patience=30) as client:
        client.set_position(None, ["e4", "a6,a5"])
        solution = client.solve(Problem(1, all=True))
        assert (solution.verdict, solution.count, len(solution.solutions)) == ("win", 8, 3)
        with pytest.raises(EngineRefusal, match="from 1 to 64"):
            client.solve(Problem(99))

        client.set_position(None, [])
        progress = []
        assert client.solve(Problem(9, move_time=0.5), progress.append).verdict == "unknown"
        assert progress
        solving = client.start_solving(Problem(9))
        assert client.query("state")["number"] == 1
        client.stop()
        assert (solving.is_over, solving.known.complete) == (True, False)


def test_the_client_takes_an_answer_of_megabytes():
    with Client(forked("--variant", "italian"), patience=30) as client:
        client.set_position("7k/8/8/8/8/8/R7/1R2K3 w - - 0 200", [])
        assert len(client.solve(Problem(1, all=True, nodes=2_000_000)).to_json()) > 1 << 20


def test_the_public_engine_solves():
    with Engine(forked(), timeout=30) as engine:
        solution = engine.solve(new_game("chess", MORPHY), 3, shortest=True, tree=True)
        assert (solution.turns, solution.solutions, list(solution.tree)) == (2, ["a1a6"], ["a1a6"])
        assert engine.solve(new_game("fair"), 9, nodes=1000).verdict == "unknown"
