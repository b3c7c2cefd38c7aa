"""`heterodox solve` as people and scripts use it."""

import json
import signal
import subprocess

import pytest
from support.daemon import forked, run

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
ROOKS = "k7/8/2K5/8/8/8/8/6RR w - -"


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
    bad, *good = answers(done)
    assert [(answer["line"], answer["verdict"], answer["count"]) for answer in good] == [
        (4, "win", None),
        (5, "none", 0),
    ]
    assert (list(bad), bad["line"]) == (["line", "error"], 2) and bad["error"] in done.stderr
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


def test_each_line_of_a_suite_has_its_own_turns_and_its_bm_is_checked():
    suite = {
        f'{MORPHY} bm Ra6; dm 2; id "Morphy; \\"1\\"";': ('Morphy; "1"', "win", True),
        f"{ROOKS} dm 1; bm Rh8+; id short": ("short", "none", False),
        f"{ROOKS} bm Kc7, Rh7; dm 2;": (None, "win", True),  # the solver finds neither first
        f"{ROOKS} bm Kc7 Rg2; dm 2;": (None, "win", False),
        f"{ROOKS} bm Qa1; dm 2;": (None, "win", False),
        f"{ROOKS} bm #2; # id comment;": (None, "win", None),
        f"{ROOKS} ; dm 2; bm is not known": (None, "win", None),
    }
    done = run("solve", "-", "--json", stdin="\n".join(suite))
    assert [(row["id"], row["verdict"], row["bm"]) for row in answers(done)] == list(suite.values())
    assert (done.returncode, [line.removeprefix("standard input: ") for line in done.stderr.splitlines()]) == (
        1,
        [
            "line 2: error: bm Rh8+ is no solution",
            "line 4: error: bm Rg2 is no solution",
            "line 5: error: bm Qa1 is illegal",
        ],
    )
    done = run("solve", "-", "--turns", 1, stdin=f"{MORPHY} bm Ra6; dm 2;")
    assert (done.returncode, done.stderr) == (0, "standard input: line 1: warning: bm Ra6 is no solution\n")


def test_turns_replace_dm_and_a_line_needs_one_of_them():
    suite = f"{ROOKS} dm 1;\n{ROOKS}\n{ROOKS} dm 65;\n"
    assert [row["verdict"] for row in answers(run("solve", "-", "--json", "--turns", 2, stdin=suite))] == ["win"] * 3
    done = run("solve", "-", "--json", stdin=suite)
    first, second, third = answers(done)
    assert (done.returncode, first["verdict"]) == (1, "none")
    assert "--turns" in second["error"] and "from 1 to 64" in third["error"]


def test_bm_may_begin_a_series():
    start = "rnbqkbnr/1ppppppp/8/p7/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3"
    done = run("solve", "-", "--variant", "scottish", stdin=f'{start} bm Bc4 Bc4,Qh5,Qxf7# a3; dm 1; id "x\x1b";')
    lines = done.stdout.splitlines()
    assert lines[0] == f"{start} ; x\ufffd"
    assert lines[-3:] == ["bm Bc4 is a solution", "bm Bc4,Qh5,Qxf7# is a solution", "bm a3 is no solution"]


def test_a_game_has_the_line_where_it_begins_or_fails():
    text = '; two games\n\n[Event "a"]\n\n1. e4\n1... e4 *\n\n[Event "b"]\n\n1. f3 e5 2. g4 *\n'
    bad, good = answers(run("solve", "-", "--turns", 1, "--json", stdin=text))
    assert (bad["line"], "e4" in bad["error"], good["line"], good["solutions"]) == (6, True, 8, ["d8h4"])


def test_duals_and_threats():
    lines = run("solve", "--position", ROOKS, "--turns", 2, "--tree", "--all").stdout.splitlines()
    assert lines[2:5] == ["  Kb6", "    threat: Rg8# or Rh8#", "    Kb8  Rg8# or Rh8#"]
    assert lines[lines.index("  Ra1+") + 1] == "    Kb8  Rh8#"
    (answer,) = answers(run("solve", "--position", ROOKS, "--turns", 2, "--tree", "--all", "--json"))
    assert (answer["tree"]["c6b6"], answer["duals"]) == ({"a8b8": {"g1g8": {}}}, {"c6b6 a8b8": ["h1h8"]})
    assert answer["threats"] == {"c6b6": ["g1g8", "h1h8"], "c6c7": ["g1a1"], "g1g7": ["h1h8"], "h1h7": ["g1g8"]}


def test_the_manuals_series_mate():
    done = run("solve", "--variant", "scottish", "--position", "k7/8/1K6/8/8/8/7P/8 w - - 0 5", "--turns", 1, "--all")
    assert sorted(done.stdout.splitlines()[2:]) == ["  h4,h5,h6,h7,h8=Q#", "  h4,h5,h6,h7,h8=R#"]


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
    command = forked("solve", "--turns", "30", "--json")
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
