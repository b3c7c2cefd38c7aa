"""Engines that misbehave, clocks and adjudication."""

import re

import chess
import pytest
from support.matches import fake, is_running, noted_processes, play_match, wait_for

SHORT = ["-maxmoves", 6, "-openings", "plies=0"]


def book(folder, text="1n2k3/8/8/8/8/8/8/RN2K3 w - - 1 1"):
    """For one game. The fake engine plays the first move in the alphabet, here with no capture for a while."""
    (folder / "book").write_text(text)
    return ["-openings", f"file={folder / 'book'}", "-games", 1]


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
    (game,), _ = play_match(tmp_path, *fake("a"), *fake("b"), "-each", "depth=1", *flags, *book(tmp_path))
    assert (game.result, game.tags["Termination"], len(game.plies)) == ("1/2-1/2", "adjudication", turns)


def test_a_two_sided_resignation_needs_the_opponent_to_agree(tmp_path):
    flags = ["-each", "depth=1", "-resign", "movecount=1", "score=500", "twosided=true"]
    assert {game.result for game in play_match(tmp_path, *fake("gloomy"), *fake("b"), *SHORT, *flags)[0]} == {"1/2-1/2"}


def test_a_bound_is_no_score(tmp_path):
    flags = ["-each", "depth=1", "-resign", "movecount=1", "score=500", "-games", 1]
    (game,), _ = play_match(tmp_path, *fake("bounded"), *fake("b"), *SHORT, *flags)
    assert (game.result, game.plies[0].comments) == ("1/2-1/2", ["[%eval 0.00,1]"])


def test_scores_from_whites_side(tmp_path):
    flags = ["-each", "depth=1", "-resign", "movecount=1", "score=500"]
    games, _ = play_match(tmp_path, *fake("gloomy", "whitepov"), *fake("b"), *SHORT, *flags)
    assert [game.result for game in games] == ["0-1", "1/2-1/2"]


def test_a_pawn_move_or_a_capture_starts_the_count_towards_a_draw_again(tmp_path):
    flags = [*fake("a"), *fake("b"), "-each", "depth=1", "-draw", "movecount=2"]
    (game,), _ = play_match(tmp_path, *flags, *book(tmp_path, "7k/8/8/1p5K/8/8/P7/1r5R w - - 0 1"))
    board, last_reset = chess.Board(game.start), 0
    for place, ply in enumerate(game.plies):
        last_reset = place if board.is_zeroing(chess.Move.from_uci(ply.text)) else last_reset
        board.push_uci(ply.text)
    assert (game.tags["TerminationDetails"], last_reset > 0) == ("draw by adjudication", True)
    assert len(game.plies) == last_reset + 4


@pytest.mark.parametrize("flags", [["-maxmoves", 4], ["-draw", "movenumber=4"]])
@pytest.mark.parametrize("opening", ["1. e4 e5 2. Nf3", "4k2r/8/8/8/8/8/8/4K2R b - - 5 30"])
def test_moves_are_counted_from_the_games_start(flags, opening, tmp_path):
    (game,), _ = play_match(tmp_path, *fake("a"), *fake("b"), "-each", "depth=1", *flags, *book(tmp_path, opening))
    assert (game.tags["Termination"], len(game.plies)) == ("adjudication", 8)


@pytest.mark.parametrize(("black", "result"), [("4k3/8", "1/2-1/2"), ("4k3/7p", "0-1")])
def test_a_fallen_flag_loses_only_to_a_side_that_could_mate(black, result, tmp_path):
    engines = [*fake("hang", "tc=1"), *fake("b", "depth=1")]
    (game,), output = play_match(tmp_path, *engines, *book(tmp_path, f"{black}/8/8/8/8/P7/4K3 w"))
    assert (game.result, game.tags["Termination"], ": time forfeit\n" in output) == (result, "time forfeit", True)


def test_a_crash_shows_the_end_of_standard_error(tmp_path):
    engines = [*fake("panic", f"stderr={tmp_path / 'errors'}"), *fake("b")]
    _, output = play_match(tmp_path, *engines, "-each", "depth=1", *SHORT, "-log", f"file={tmp_path / 'log'}")
    for text in (output, (tmp_path / "log").read_text()):
        assert (text.count("  | assertion failed: ?[2Jply < 9\n"), text.count("noise")) == (2, 18)
    assert (tmp_path / "errors").read_text().count("noise") == 200_000
