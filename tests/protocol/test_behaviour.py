"""The behaviour table of docs/protocol.md, row by row, against the real process."""

import os
import re
import subprocess
import sys
import time

import chess
import pytest
from support.daemon import COMMAND, ERROR, PATIENCE, best_moves, run, script, starting
from support.games import LONG_SERIES, play

from heterodox.variants import VARIANTS

START = f"fen {chess.STARTING_FEN}"
MATE_IN_ONE = "position fen 7k/8/6K1/8/8/8/8/R7 w"
FIRST_MOVES = {move.uci() for move in chess.Board().legal_moves}
HOUR = 3_600_000
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes")


def test_input_ends_during_a_bounded_search():
    lines = script("go depth 7\nmove e4\nfen\n")
    assert lines[-3].startswith("info depth 7 ")
    assert lines[-2].startswith("bestmove ")
    assert lines[-1] == f"fen {play('chess', 'e4').position()}"


@pytest.mark.parametrize("limits", ["", "infinite", "ponder", f"ponder movetime {HOUR}", "mate 30 infinite"])
def test_input_ends_during_an_unbounded_search(limits):
    assert [move in FIRST_MOVES for move in best_moves(script(f"go {limits}\n"))] == [True]
    assert [move in FIRST_MOVES for move in best_moves(script(f"go depth 5\ngo {limits}"))] == [True, True]


@pytest.mark.parametrize("commands", [b"", b"go infinite\n", b"go perft 12\n"])
def test_output_closes(commands):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, **pipes) as process:
        process.stdin.write(b"isready\n" + commands)
        process.stdin.flush()
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == b""


def test_parent_dies():
    # The daemon's pipes belong to this test, so only the death of the process between can end it.
    middle = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])", *COMMAND]
    with subprocess.Popen(middle, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        parent.stdin.write(f"go movetime {HOUR}\n".encode())
        parent.stdin.flush()
        parent.stdout.readline()
        parent.kill()
        copy = [sys.executable, "-c", "import sys; print(sys.stdin.read())"]
        reader = subprocess.run(copy, stdin=parent.stdout, capture_output=True, timeout=PATIENCE)
        assert b"bestmove" not in reader.stdout


@pytest.mark.parametrize("variant", VARIANTS)
def test_stop_ends_every_go_before_it_and_none_after(start, variant):
    daemon = start("--variant", variant)
    daemon.send(f"go movetime {HOUR}", f"go movetime {HOUR}", "go depth 60", "stop", "go depth 2")
    searches = [daemon.until("bestmove") for _ in range(4)]
    assert all(starting("info depth", lines) for lines in searches)
    assert searches[3][-2].startswith("info depth 2 ")
    assert daemon.ask("stop") == []


def test_an_interrupted_perft_prints_no_total(daemon):
    assert daemon.ask("go perft 12", "stop", "ucinewgame") == []


def test_ponderhit_starts_the_clock_of_the_latest_ponder(daemon):
    daemon.send("go depth 7", "go ponder movetime 10", "ponderhit")
    bounded, pondered = daemon.until("bestmove"), daemon.until("bestmove")
    assert bounded[-2].startswith("info depth 7 ")
    assert best_moves(pondered)[0] in FIRST_MOVES
    daemon.send("go ponder wtime 100 btime 100")
    daemon.until("info depth 7")
    assert not best_moves(daemon.ask())
    daemon.send("ponderhit")
    daemon.until("bestmove")
    assert daemon.ask("ponderhit") == []


def test_quit_drops_what_is_waiting(daemon):
    daemon.send(f"go movetime {HOUR}", "move e4", "fen", "quit")
    assert not starting("fen", daemon.until("bestmove"))
    assert daemon.process.wait(PATIENCE) == 0
    assert daemon.lines.get(timeout=PATIENCE) is None


@pytest.mark.parametrize("limits", ["infinite", f"movetime {HOUR}"])
def test_queries_are_answered_while_the_search_goes_on(daemon, limits):
    lines = daemon.ask(f"go {limits}", "fen", "legal", "status", "state", "d", "nonsense")
    assert all(starting(prefix, lines) for prefix in (START, "legal a2a3", "status *", '{"variant"', "Fen: ", ERROR))
    lines += daemon.until("info depth")  # a new line, however deep the search has come
    assert not best_moves(lines + daemon.ask())


def test_a_query_waits_behind_other_commands():
    lines = script("go depth 6\nmove e4\nisready\n")
    assert [line.split()[0] for line in lines[-2:]] == ["bestmove", "readyok"]


def test_other_commands_stop_an_unbounded_search_and_wait_for_a_bounded_one(daemon):
    assert len(best_moves(daemon.ask("go infinite", "move e4"))) == 1
    assert daemon.ask("go depth 6", "ucinewgame")[-2].startswith("info depth 6 ")


@pytest.mark.parametrize(("limits", "release"), [("infinite", "stop"), ("ponder", "ponderhit"), ("ponder", "stop")])
def test_no_bestmove_on_a_forced_mate_until_released(daemon, limits, release):
    daemon.send(MATE_IN_ONE, f"go {limits}")
    daemon.until("info depth 64")
    time.sleep(0.1)
    assert not best_moves(daemon.ask())
    daemon.send(release)
    assert daemon.until("bestmove")[-1] == "bestmove a1a8"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_clock_with_no_time_gives_a_move_at_once(variant):
    clocks = [f"btime {HOUR}", "wtime 0 btime 0", "wtime -50", f"wtime 1 winc {HOUR}", "movetime 0", "movestogo 3"]
    lines = script("".join(f"go {clock}\n" for clock in clocks), "--variant", variant)
    assert len([play(variant, move) for move in best_moves(lines)]) == len(clocks)
    assert max(int(nodes) for nodes in re.findall(r" nodes (\d+)", " ".join(lines))) < 2000


def test_lines_from_two_threads_stay_whole():
    lines = script("setoption name MultiPV value 20\ngo depth 5\n" + "isready\nfen\n" * 2000)
    assert lines.count("readyok") == lines.count(START) == 2000
    assert all(re.fullmatch(r"readyok|fen .*|bestmove .*|info depth [^\n]* pv( [a-h1-8]{4})+", line) for line in lines)


def test_untidy_input_is_tolerated():
    untidy = b"\xef\xbb\xbfisready\r\n\n \t\r\n\xff\xfe\n\tposition \t startpos   moves\te2e4 \xe9\r\nfen"
    done = run("--strict", stdin=untidy)
    assert (done.returncode, done.stdout) == (0, f"readyok\nfen {play('chess', 'e4').position()}\n")


def test_unknown_words_before_a_command():
    assert script("joho isready\n") == [f"{ERROR}unknown command 'joho' before isready", "readyok"]


def test_short_positions_are_accepted():
    assert script("position fen 7k/8/8/8/8/8/8/K7 b - - moves\nfen\n") == ["fen 7k/8/8/8/8/8/8/K7 b - - 0 1"]


MISTAKES = [
    ("go perft 65", "from 0 to 64"),
    ("castle", "unknown command 'castle'"),
    ("setoption name Contempt value 1", "unknown option 'Contempt'"),
    ("setoption Hash", "the form is"),
    ("setoption name Hash value lots", "Hash needs a whole number"),
    ("setoption name Graveyards value 10", "from 0 to 9"),
    ("setoption name UCI_Variant value go", "unknown variant 'go'"),
    ("setoption name Ponder value 1", "true or false"),
    ("setoption name Debug Log File value .", "can't be opened"),
    ("position", "the form is"),
    ("position startpos e2e4", "the form is"),
    ("position fen 8/8/8/8/8/8/8/8 w", "bad position: White has no kings"),
    ("position startpos moves e2e4 e7e5 e4e5", "illegal move 'e4e5' (move 3): the pawn on e4 can't move to e5"),
    ("position startpos moves d2d4 \u2028x\x1b", "illegal move"),
    ("move e5 e4", "illegal move 'e4' (move 3)"),
    ("move", "at least one move"),
    ("undo 2", "can't take back 2"),
    ("undo -1", "at least 0"),
    ("debug maybe", "on or off"),
]


def test_a_mistake_is_named_and_changes_nothing(daemon):
    before = daemon.ask("move e4", "state", "uci")
    for command, cause in MISTAKES:
        error, *after = daemon.ask(command, "state", "uci")
        assert error.startswith(ERROR)
        assert cause in error
        assert after == before


@pytest.mark.parametrize("mistake", ["castle", "move e5", "go depth x"])
def test_strict_exits_at_the_first_mistake(mistake):
    done = run("--strict", stdin=f"{mistake}\nisready\n")
    assert (done.returncode, [line[: len(ERROR)] for line in done.stdout.splitlines()]) == (1, [ERROR])


@pytest.mark.parametrize("limits", ["depth", "depth x", "nodes -1", "deep 3", "depth 1 searchmoves e2e5"])
def test_a_bad_go_is_still_answered(daemon, limits):
    error, answer = daemon.ask(f"go {limits}")
    assert (error[: len(ERROR)], answer) == (ERROR, "bestmove (none)")


def test_go_after_a_refused_position():
    lines = script("position startpos moves e5\ngo depth 1\nucinewgame\ngo\nposition startpos\ngo depth 1\n")
    assert len(starting(ERROR, lines)) == 3
    assert [move == "(none)" for move in best_moves(lines)] == [True, True, False]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("limit", ["depth 3", "nodes 20000"])
def test_go_twice_repeats_exactly(variant, limit):
    lines = script(f"ucinewgame\nfen\ngo {limit}\n" * 2, "--variant", variant)
    timeless = [re.sub(r" (nps|time) \d+", "", line) for line in lines]
    assert timeless[: len(lines) // 2] == timeless[len(lines) // 2 :]
    assert play(variant, best_moves(lines)[0]).turn == chess.BLACK


def test_longest_line(daemon):
    assert daemon.ask("fen".ljust(1 << 20)) == [START]
    assert daemon.ask("fen".ljust((1 << 20) + 1), "x" * (5 << 20)) == [f"{ERROR}a line can be at most 1 MiB long"] * 2
    assert daemon.ask("position startpos".ljust(2 << 20), "go depth 1")[-1] == "bestmove (none)"


def test_longest_game(daemon):
    longest = "position startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 5000
    assert best_moves(daemon.ask(longest, "go depth 2", "ucinewgame"))[0] in FIRST_MOVES
    assert daemon.ask("move e4", longest + "e4") == [f"{ERROR}a game can be at most 20000 moves long"] * 2


def test_longest_series(start):
    daemon = start("--variant", "scottish")
    assert "at most 1000" in daemon.ask(f"position fen {LONG_SERIES.replace('1000', '1001')}")[0]
    lines = daemon.ask(f"position fen {LONG_SERIES} moves e4,Bc4,Bxf7", "go depth 1", "move Kxf7")
    assert lines[1] == "bestmove (none)"
    assert "at most 1000" in lines[0]
    assert "at most 1000" in lines[2]


@posix
def test_hash_that_cannot_be_allocated():
    import resource

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    done = run(stdin="setoption name Hash value 4096\ngo depth 3\n", preexec_fn=limit_memory)
    lines = done.stdout.splitlines()
    assert lines[0] == f"{ERROR}a Hash of 4096 MB can't be allocated"
    assert best_moves(lines) not in ([], ["(none)"])
