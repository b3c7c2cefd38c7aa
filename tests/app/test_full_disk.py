"""Output that can't be written is one line on standard error, and the exit status 1."""

import os
import subprocess

import pytest
from support.daemon import PATIENCE, forked

from heterodox.cli import COMMANDS

FULL = "/dev/full"
MATCH = "match -each depth=1 -maxmoves 1 -openings plies=0"
pytestmark = pytest.mark.skipif(not os.path.exists(FULL), reason=f"needs {FULL}")


@pytest.fixture
def fail(tmp_path):
    def fail(arguments, stdin="", *, stdout=FULL, unbuffered=""):
        with open(stdout, "w") as output:
            done = subprocess.run(
                forked(*arguments.split()),
                input=stdin,
                stdout=output,
                stderr=subprocess.PIPE,
                text=True,
                cwd=tmp_path,
                env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "DISPLAY": ":none"},
                timeout=PATIENCE,
            )
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        return done.stderr.rstrip()

    return fail


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        ("", "uci\n"),
        ("", "go infinite\n"),
        ("", "xboard\nprotover 2\n"),
        ("--version", ""),
        ("--help", ""),
        *((f"{command} --help", "") for command in COMMANDS),
        ("bench --variant flaggrid", ""),
        ("solve --turns 1", ""),
        ("eval --nodes 1", "4k3/8/8/8/8/8/8/R3K3 w"),
        ("replay - --to fen", "1. e4"),
        ("replay - --to html -o -", "1. e4"),
        ("analyse - --nodes 1 --to csv", "1. e4"),
        (MATCH, ""),
        ("gui --no-browser --port 0", ""),
    ],
)
def test_standard_output(fail, arguments, stdin):
    command = "".join(f" {word}" for word in arguments.split()[:1] if word in COMMANDS)
    assert fail(arguments, stdin) == f"heterodox{command}: standard output: No space left on device"


@pytest.mark.parametrize("arguments", ["--version", "replay --help", "match --help"])
def test_unbuffered_standard_output(fail, arguments):
    assert fail(arguments, unbuffered="1").endswith(": standard output: No space left on device")


def test_xboard_does_not_start(fail, program):
    program("xboard")
    assert fail("xboard") == "heterodox xboard: standard output: No space left on device"


@pytest.mark.parametrize(
    "arguments",
    [
        f"replay - -o {FULL}",
        f"replay - --to html -o {FULL}",
        f"{MATCH} -pgnout {FULL}",
        f"{MATCH} -pgnout {FULL} -resume",
        f"{MATCH} -json {FULL}",
        f"{MATCH} -json {FULL} -pgnout games.pgn -resume",
    ],
)
def test_an_output_file(fail, arguments):
    assert f": {FULL}" in fail(arguments, "1. e4", stdout=os.devnull)


def test_a_match_keeps_its_finished_game_and_its_summary(fail, tmp_path):
    fail(f"{MATCH} -pgnout games.pgn -json summary.json")
    assert (tmp_path / "games.pgn").read_text().count("[Event ") == 1
    assert '"games": 1' in (tmp_path / "summary.json").read_text()
