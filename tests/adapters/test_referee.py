"""Engines that misbehave, clocks and adjudication."""

import re

import pytest
from support.matches import fake, is_running, noted_processes, play_match, wait_for

SHORT = ["-maxmoves", 6, "-openings", "plies=0"]


@pytest.mark.parametrize(
    ("fault", "flags", "termination", "reason"),
    [
        ("illegal", [], "rules infraction", "makes the illegal move 'a1a1'"),
        ("none", [], "rules infraction", "makes the illegal move '(none)'"),
        ("refusing", [], "rules infraction", "refuses to search: it is a holiday"),
        ("short", ["-variant", "scottish"], "rules infraction", "unfinished"),
        ("long", ["-variant", "scottish"], "rules infraction", "the turn is over before it"),
        ("crash", [], "abandoned", "crashed"),
        ("hang", ["-each", "timeout=1"], "abandoned", "hangs"),
        ("hang", ["-each", "tc=1"], "time forfeit", "hangs, and loses on time"),
        ("slow", ["-each", "st=0.9"], "time forfeit", "loses on time"),
        ("flood", [], "abandoned", "flooded its output"),
        ("endless-line", [], "abandoned", "flooded its output"),
        ("gloomy", ["-resign", "movecount=3", "score=900"], "adjudication", "resigns"),
    ],
)
def test_a_fault_loses_the_game_and_the_match_goes_on(fault, flags, termination, reason, tmp_path):
    log = tmp_path / "log"
    games, _ = play_match(tmp_path, *fake(fault, log=log), *fake("honest"), "-each", "depth=1", *SHORT, *flags)
    assert [(game.result, game.tags["Termination"]) for game in games] == [("0-1", termination), ("1-0", termination)]
    for game, side in zip(games, ("White", "Black"), strict=True):
        assert re.match(f"{side} .*{re.escape(reason)}", game.tags["TerminationDetails"])
        assert game.plies[-1].comments[-1] == game.tags["TerminationDetails"]
    wait_for(lambda: not any(map(is_running, noted_processes(log))))


@pytest.mark.parametrize(
    ("fault", "reason"), [("illegal", "illegal"), ("crash", "crashed"), ("hang", "hangs"), ("resign", "resigns")]
)
def test_faults_in_cecp(fault, reason, tmp_path):
    games, _ = play_match(tmp_path, *fake(fault, "proto=xboard"), *fake("honest"), "-each", "tc=1", *SHORT)
    assert [(game.result, reason in game.tags["TerminationDetails"]) for game in games] == [
        ("0-1", True),
        ("1-0", True),
    ]


def test_a_margin_forgives_a_late_move(tmp_path):
    engines = [*fake("slow", "st=0.1", "timemargin=20000"), *fake("honest", "depth=1")]
    assert play_match(tmp_path, *engines, *SHORT, "-games", 1)[0][0].result == "1/2-1/2"


def test_each_side_has_its_own_limits(tmp_path):
    logs = tmp_path / "first", tmp_path / "second"
    engines = [*fake("a", "tc=2/1:00+10", log=logs[0]), *fake("b", "st=20", "nodes=7", "depth=2", log=logs[1])]
    (game,), _ = play_match(tmp_path, *engines, "-each", "tc=5", "-maxmoves", 3, "-openings", "plies=0", "-games", 1)
    first, second = ([line for line in log.read_text().splitlines() if line.startswith("go")] for log in logs)
    seen = [re.fullmatch(r"go wtime (\d+) winc 10000 btime \d+ binc 10000 movestogo (\d)", line) for line in first]
    assert [(round(int(found[1]) / 10_000), int(found[2])) for found in seen] == [(6, 2), (7, 1), (14, 2)]
    assert second == ["go movetime 20000 nodes 7 depth 2"] * 3
    assert game.tags["WhiteTimeControl"] == "2/60+10"
    assert re.fullmatch(r"\[%eval 0.00,1\] \[%clk 0:01:\d\d\.\d{3}\]", game.plies[0].comments[0])


@pytest.mark.parametrize(
    ("flags", "turns"),
    [
        (["-draw", "movenumber=0", "movecount=1", "score=0"], 2),
        (["-draw", "movenumber=2", "movecount=1", "score=0"], 4),
        (["-maxmoves", 3], 6),
    ],
)
def test_adjudicated_draws(flags, turns, tmp_path):
    (game,), _ = play_match(tmp_path, *fake("a"), *fake("b"), "-each", "depth=1", *SHORT, "-games", 1, *flags)
    assert (game.result, game.tags["Termination"], len(game.plies)) == ("1/2-1/2", "adjudication", turns)


def test_a_two_sided_resignation_needs_the_opponent_to_agree(tmp_path):
    flags = ["-each", "depth=1", "-resign", "movecount=1", "score=500", "twosided=true"]
    assert {game.result for game in play_match(tmp_path, *fake("gloomy"), *fake("b"), *SHORT, *flags)[0]} == {"1/2-1/2"}
