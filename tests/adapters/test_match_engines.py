"""How a match finds, starts and handles its engines, and what it reports."""

import itertools
import json
import os
import re
import time

import chess
import pytest
from support.daemon import run
from support.matches import fake, fake_script, noted_processes, play_match, running_match, wait_for

from heterodox.adapters.match.players.cecp_edit import edit_commands

SHORT = ["-each", "depth=1", "-maxmoves", 2, "-openings", "plies=0"]


def sent_to(name, output):
    return re.findall(rf"^>{name}\(\d+\): (.*)", output, re.M)


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
@pytest.mark.parametrize(
    ("place", "keys"),
    [
        ("mine", "cmd=mine"),
        ("sub/mine", "cmd=mine dir=sub"),
        ("sub/true", "cmd=true dir=sub"),
        ("mine", "cmd=mine dir=sub"),
    ],
)
def test_an_engine_is_found_in_the_working_folder_or_its_own(place, keys, tmp_path):
    (tmp_path / "sub").mkdir()
    fake_script(tmp_path / place, '"$@"')
    engine = ["-engine", *keys.split(), "args=honest 'my log'"]
    assert run("match", *engine, *fake("b"), *SHORT, "-games", 1, cwd=tmp_path).returncode == 0
    assert (tmp_path / ("sub" if "dir" in keys else "") / "my log").exists()


@pytest.mark.parametrize(("more", "status"), [([], 1), (["-each", "tscale=30"], 0)])
def test_the_wait_for_a_slow_starter_can_be_set(more, status):
    done = run("match", *fake("sleepy"), *fake("b"), *SHORT, "-games", 1, "-startup-ms", 1000, *more)
    assert (done.returncode, "sleepy did not answer in time" in done.stderr) == (status, bool(status))


def test_first_lines_and_then_the_game_come_before_the_options(tmp_path):
    engine = ["-engine", "name=own", "option.Hash=2", r"initstr=debug off\nisready", "restart=on", "option.Clear Hash"]
    flags = ["-variant", "graveyard", "-graveyards", 2, "-debug"]
    _, output = play_match(tmp_path, *engine, "-engine", "name=other", "option.Clear Hash=false", *SHORT, *flags)
    assert [sent_to(name, output).count("setoption name Clear Hash") for name in ("own", "other")] == [2, 0]
    sent = [" ".join(line.split()[:3]) for line in sent_to("own", output)]
    start = [
        "debug off",
        "isready",
        "uci",
        *(f"setoption name {name}" for name in ("UCI_Variant", "Graveyards", "Hash")),
    ]
    assert [sent[place : place + 6] for place, line in enumerate(sent) if line == "debug off"] == [start] * 2


def test_restarts_and_pauses_between_games(tmp_path):
    logs, started = (tmp_path / "a", tmp_path / "b"), time.perf_counter()
    play_match(tmp_path, *fake("a", "restart=on", log=logs[0]), *fake("b", log=logs[1]), *SHORT, "-wait", 1500)
    assert ([len(noted_processes(log)) for log in logs], time.perf_counter() - started > 1.5) == ([2, 1], True)


@pytest.mark.parametrize("variant", ["chess", "scottish"])
def test_pondering(variant, tmp_path):
    flags = ["-variant", variant, "-engine", "name=one", "ponder", "-engine", "name=two", "-each", "depth=3", "-debug"]
    games, output = play_match(tmp_path, *flags, "-maxmoves", 20 if variant == "chess" else 3, "-openings", "plies=0")
    assert {game.tags["Termination"] for game in games} <= {"normal", "adjudication"}
    sent = sent_to("one", output)
    endings = [after for line, after in itertools.pairwise(sent) if line == "go ponder depth 3"]
    assert endings and set(endings) <= {"ponderhit", "stop"}
    assert "ponderhit" in endings or variant != "chess"
    assert not any("ponder" in line.lower() for line in sent_to("two", output))


@pytest.mark.parametrize(
    ("opening", "keys"),
    [
        ("1. e4 e5 2. Nf3", "tc=20+1 depth=2 ponder option.memory=4"),
        ("r3k2r/pp3ppp/8/8/8/8/PP3PPP/R3K2R b KQkq -", "st=20 depth=2"),
        # The only legal move takes en passant.
        ("8/R7/7R/2k5/3Pp3/4P3/B7/1R1K4 b - d3", "depth=2"),
    ],
)
def test_fairy_max_plays_without_setboard(opening, keys, program, tmp_path):
    (tmp_path / "book").write_text(opening)
    flags = ["-each", f"cmd={program('fairymax')}", "proto=xboard", *keys.split(), "-maxmoves", 12]
    games, _ = play_match(tmp_path, *flags, "-openings", f"file={tmp_path / 'book'}")
    assert [game.tags["Termination"] in ("normal", "adjudication") for game in games] == [True, True]


@pytest.mark.parametrize(
    "position",
    [
        "r3k2r/pp3ppp/8/8/8/8/PP3PPP/R3K2R w - -",
        "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b Qk -",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQk -",
        "r3k2r/ppp2ppp/8/3pP3/8/8/PPP2PPP/R3K2R w q d6",
        "r3k2r/pp3ppp/8/1B6/8/8/PP3PPP/R3K2R b - -",
    ],
)
def test_edit_and_its_moves_give_the_true_position(position):
    lines = edit_commands(chess.Board(position), "")
    board, end = chess.Board(None), lines.index(".")
    board.turn = lines[0] == "edit"
    for place in range(lines.index("#") + 1, end):
        if lines[place] != "c":
            symbol = lines[place][0] if place < lines.index("c") else lines[place][0].lower()
            board.set_piece_at(chess.parse_square(lines[place][1:]), chess.Piece.from_symbol(symbol))
    board.castling_rights = chess.BB_CORNERS
    board.castling_rights = board.clean_castling_rights()
    assert board.is_valid()
    for move in lines[end + 1 :]:
        board.push_uci(move)
    assert board.epd() == position


def test_edit_gives_up_where_no_moves_take_a_right_away():
    assert edit_commands(chess.Board("4k3/8/8/8/8/8/PPPPPPP1/RBBBKB2 w - -"), "") is None


@pytest.mark.parametrize("rights", ["-", "Qk"])
def test_fairy_max_castles_only_with_the_right(rights, program, tmp_path):
    (tmp_path / "book").write_text(f"r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w {rights} -")
    flags = ["-each", f"cmd={program('fairymax')}", "proto=xboard", "depth=3", "-maxmoves", 12]
    games, _ = play_match(tmp_path, *flags, "-openings", f"file={tmp_path / 'book'}")
    assert [game.tags["Termination"] in ("adjudication", "normal") for game in games] == [True] * 2


def test_the_summary_and_the_reports_on_the_way(tmp_path):
    flags = [*fake("a"), *fake("b"), *SHORT, "-games", 6, "-json", tmp_path / "summary.json", "-report", "penta=false"]
    _, output = play_match(tmp_path, *flags, "-ratinginterval", 2, "-outcomeinterval", 4, "-scoreinterval", 3)
    assert [output.count(text) for text in ("Games: ", "Endings:", "Score of", "pairs [")] == [3, 2, 2, 0]
    assert "Left out of Elo, LOS and SPRT: 4 repeated games" in output
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert [summary["white"][key] for key in ("wins", "draws", "losses", "score")] == [0, 6, 0, 0.5]
    assert {key: summary[key] for key in ("turns", "endings", "duplicates", "repeats")} == {
        "turns": {"shortest": 4, "median": 4, "mean": 4, "longest": 4},
        "endings": {"draw by the limit on moves": 6},
        "duplicates": 5,
        "repeats": 4,
    }


def test_a_pair_of_like_games_is_no_repeat(tmp_path):
    _, output = play_match(tmp_path, *fake("a"), *fake("b"), *SHORT)
    assert ("Duplicates: 1, of which 0" in output, "Left out" in output) == (True, False)


def test_the_summary_is_saved_on_the_way(tmp_path):
    path = tmp_path / "summary.json"
    with running_match(*fake("a"), *fake("b"), *SHORT, "-wait", 600_000, "-json", path, "-autosaveinterval", 1):
        wait_for(path.exists)
    assert json.loads(path.read_text())["games"] == 1


def test_what_the_games_are_stored_with(tmp_path):
    plain, full, log = (tmp_path / name for name in ("plain.pgn", "full.pgn", "log"))
    run("match", *SHORT, "-pgnout", plain, "min", "fi", "-site", "Here", "-log", log, "level=info")
    assert ("{" in plain.read_text(), '[Site "Here"]' in plain.read_text()) == (False, True)
    assert (log.read_text().count("Finished game"), "uciok" in log.read_text()) == (2, False)
    assert "Finished" not in run("match", *SHORT, "-pgnout", plain, "min", "-resume").stdout
    run("match", *SHORT, "-pgnout", f"file={full}", "nodes=true", "pv=true", "latency=true", "-log", log, "engine=true")
    assert re.search(r"\[%nodes \d+\] \[%latency -?\d+\] \[%pv \w+", full.read_text())
    assert (log.read_text().count("Finished game"), "uciok" in log.read_text()) == (2, True)
    assert "exists already" in run("match", *SHORT, "-log", log, "append=false").stderr
