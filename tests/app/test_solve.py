"""`heterodox solve` as people and scripts use it."""

import json
import signal
import subprocess

import pytest
from support.daemon import COMMAND, run

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_lists_solutions_in_record_notation():
    done = run("solve", "--variant", "scottish", "--moves", "e4 a6,a5", "--turns", 1, "--all")
    assert done.stdout.splitlines()[1:3] == [
        "win: White wins in 1 turn; 8 solutions, reaching 3 positions",
        "  Qf3,Bc4,Bxf7#",
    ]
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, "", 5)


def test_prints_the_answer_to_each_defence():
    lines = run("solve", "--position", MORPHY, "--turns", 3, "--shortest", "--tree").stdout.splitlines()
    assert lines[:3] == [MORPHY, "win: White wins in 2 turns", "  Ra6"]
    assert {"    bxa6  b7#", "    Bc7  Rxa7#"} < set(lines[3:]) and len(lines) == 10


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_names_a_bad_line_and_solves_the_rest(encoding, tmp_path):
    path = tmp_path / "problems.txt"
    path.write_text(f"# Morphy\r\n8/8 w\r\n\r\n{MORPHY} ; two moves\r\n8/8/8/4k3/8/8/8/KQ6 w\r\n", encoding, newline="")
    done = run("solve", path, "--turns", 2, "--json")
    assert [(answer["verdict"], answer["count"]) for answer in answers(done)] == [("win", None), ("none", 0)]
    assert done.returncode == 1 and done.stderr.startswith(f"{path}: line 2: error: ") and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "flags"),
    [('[Variant "scottish"]\n\n1. e4 a6,a5 *\n', ()), ("1. e4\n2. a6 a5\n", ("--variant", "scottish"))],
)
def test_takes_a_records_last_position(text, flags):
    assert answers(run("solve", "-", "--turns", 1, "--all", "--json", *flags, stdin=text))[0]["count"] == 8


def test_takes_epd():
    epd = MORPHY.replace("0 1", 'bm Ra6; id "mate #2"; fmvn 7;')
    (answer,) = answers(run("solve", "-", "--turns", 2, "--json", stdin=epd))
    assert (answer["position"], answer["verdict"]) == (MORPHY.replace("0 1", "0 7"), "win")


def test_a_records_repetitions_count():
    record = f'[FEN "{MORPHY}"]\n\n1. Ra6 Bh2 2. Ra1 Bb8 3. Ra6 Bg3 4. Ra1 Bc7 5. Ra2 Bb8 *\n'
    (answer,) = answers(run("solve", "-", "--turns", 2, "--json", stdin=record))
    assert answer["verdict"] == "none"
    assert answers(run("solve", "--position", answer["position"], "--turns", 2, "--json"))[0]["verdict"] == "win"


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "words"),
    [
        ((), "", 2, "--turns"),
        (("--turns", 65), "", 2, "from 1 to 64"),
        (("--turns", 1, "--time", "nan"), "", 2, "seconds"),
        (("--turns", 1, "--hash", 262144), "", 2, "can't be allocated"),
        (("--turns", 1, "-", "--position", MORPHY), "", 2, "not both"),
        (("--turns", 1, "--position", "8/8"), "", 1, "error: "),
        (("--turns", 1, "--moves", "e4 e4"), "", 1, "illegal move 'e4'"),
        (("--turns", 1, "missing.txt"), "", 1, "missing.txt: error: No such file"),
        (("--turns", 1, "-"), "# nothing\n", 1, "no position or game"),
        (("--turns", 1, "-"), "1. e4 e5\n2. Ke3\n", 1, "line 2: error"),
    ],
)
def test_a_mistake_gets_one_line(arguments, stdin, status, words):
    done = run("solve", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert words in done.stderr


@pytest.mark.parametrize("limit", [("--time", 0.05), ("--nodes", 1000, "--threads", 2, "--hash", 1)])
def test_a_limit_gives_unknown(limit):
    done = run("solve", "--turns", 30, *limit)
    assert done.returncode == 0 and done.stdout.splitlines()[1].startswith("unknown: ")


def test_long_work_shows_progress_and_ctrl_c_prints_what_is_known():
    command = [*COMMAND, "solve", "--turns", "30", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "no win within" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            answer = json.loads(process.communicate(timeout=30)[0])
        finally:
            process.kill()
    assert (process.returncode, answer["verdict"], answer["complete"]) == (130, "unknown", False)
    assert answer["ruled_out"] >= 2


def test_dropped_chess960_rights_get_one_warning_from_every_source():
    position = "1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq - 0 1"
    for arguments, stdin in [(["--position", position], ""), (["-"], position), (["-"], f'[FEN "{position}"]\n\n*')]:
        done = run("solve", *arguments, "--turns", 1, stdin=stdin)
        assert (done.returncode, done.stderr.count("warning: castling rights are dropped from KQkq")) == (0, 1)
