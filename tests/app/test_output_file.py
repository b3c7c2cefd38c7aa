"""`-o` leaves the old file or the whole new one, and loses no games."""

import os
import resource
import signal
import subprocess

import pytest
from support.daemon import PATIENCE, forked, run
from support.matches import FROM_START, fake, noted_processes, running_match, wait_for

from heterodox.adapters.replay import FORMS

SHORT = '[Event "short"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
LONG = '[Event "long"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 *\n\n'
MISPRINTED = '[Event "bad"]\n\n1. e4 e4 *\n\n'
OLD = '[Event "old"]\n\n1. d4 *\n\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("form", ["pgn", "csv"])
def test_a_stopped_review_keeps_the_old_file_and_its_finished_games(folder, stop, form):
    before = {"in": SHORT + LONG * 300, f"out.{form}": "old", f"out.partial.{form}": "earlier"}
    for name, text in before.items():
        (folder / name).write_text(text)
    kept, flags = folder / f"out.partial-2.{form}", ["--nodes", "100", "--to", form]
    with subprocess.Popen(forked("analyse", "in", *flags, "-o", f"out.{form}"), stderr=subprocess.PIPE) as review:
        try:
            wait_for(lambda: kept.exists() and kept.stat().st_size)
        finally:
            review.send_signal(stop)
        said = review.communicate(timeout=PATIENCE)[1].decode()
    after = contents(folder)
    text = after.pop(kept.name)
    assert (after, review.returncode != 0) == (before, True)
    assert stop == signal.SIGKILL or str(kept) in said
    games = text.count("[Event ") if form == "pgn" else int(text.splitlines()[-1].split(",")[0])
    whole = run("analyse", "-", *flags, stdin=SHORT + LONG * (games - 1)).stdout
    assert text.splitlines() == whole.splitlines()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_replay_leaves_only_the_old_file(folder, stop):
    (folder / "out").write_text(OLD)
    with subprocess.Popen(forked("replay", "-", "--to", "pgn", "-o", "out"), stdin=subprocess.PIPE) as replay:
        replay.stdin.write(SHORT.encode() * 3)
        replay.stdin.flush()
        wait_for(lambda: contents(folder).get("out.partial"))
        replay.send_signal(stop)
        assert (replay.wait(PATIENCE), contents(folder)) == (130, {"out": OLD})


@pytest.mark.parametrize("command", [["replay"], ["analyse", "--nodes", 1]])
def test_a_full_disk(folder, command):
    (folder / "out").write_text(OLD)
    arguments = [*command, "-", "--to", "pgn"]
    game = run(*arguments, stdin=SHORT).stdout
    room = len(game) * 3 // 2
    done = run(
        *arguments,
        *("-o", "out"),
        stdin=SHORT * 2,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, f"heterodox {command[0]}: out: File too large")
    assert contents(folder) == {"out": OLD} | ({"out.partial": game} if "analyse" in command else {})


@pytest.mark.parametrize(
    ("old", "form"),
    [(OLD.encode(), form) for form in FORMS if form != "pgn"]
    + [
        (OLD.encode("utf-16"), "fen"),
        (b'[Variant "shogi"]\n\n1. P-7f *\n', "fen"),
        (b'[White "Adjourned"]\n\n*\n', "fen"),
        (b"Our game on Sunday\n\n1. e4 e5\n", "moves"),
        (b"1. e5 e4 2. Nf3\n", "fen"),
        (b"N,LBb4 WE,LJc3\n", "fen"),
        (b"e4 e5 Nf3\n", "svg"),
    ],
)
def test_games_are_replaced_only_by_games(folder, old, form):
    (folder / "old").write_bytes(old)
    done = run("replay", "-", "--to", form, "-o", "old", stdin=SHORT)
    assert (done.returncode, "old: it holds games" in done.stderr) == (1, True)
    assert (os.listdir(), (folder / "old").read_bytes()) == (["old"], old)


def test_nor_by_a_review(folder):
    (folder / "old").write_text(OLD)
    assert (run("analyse", "-", "-o", "old", stdin=SHORT).returncode, contents(folder)) == (1, {"old": OLD})


@pytest.mark.parametrize(
    "command",
    [f"replay --to {form}" for form in (*FORMS, "jsonl")]
    + [f"analyse --nodes 50 {flag}" for flag in ("", "--to pgn", "--to csv", "--to jsonl", "--to html")],
)
def test_a_command_replaces_its_own_output(folder, command):
    outputs = set()
    for text in (SHORT, OLD):
        assert run(*command.split(), "-", "-o", "out", stdin=text).returncode == 0
        outputs.add((folder / "out").read_bytes())
    assert (len(outputs), os.listdir()) == (2, ["out"])


def test_games_are_not_replaced_by_a_part_of_the_input(folder):
    (folder / "old").write_text(OLD)
    good = run("replay", "-", "--to", "pgn", stdin=SHORT).stdout
    assert run("replay", "-", "--to", "pgn", "-o", "old", stdin=MISPRINTED).returncode == 1
    assert contents(folder) == {"old": OLD}
    done = run("replay", "-", "--to", "pgn", "-o", "old", stdin=SHORT + MISPRINTED)
    assert (done.returncode, "old.partial" in done.stderr) == (1, True)
    assert run("replay", "-", "--to", "pgn", "-o", "new", stdin=SHORT + MISPRINTED).returncode == 1
    assert contents(folder) == {"old": OLD, "old.partial": good, "new": good}


def test_the_file_of_a_running_match_is_not_replaced(folder):
    engines = [*fake("hang", log=folder / "log"), *fake("b")]
    with running_match(*engines, "-each", "tc=600", *FROM_START, "-pgnout", "games.pgn"):
        wait_for(lambda: (folder / "games.pgn").exists() and len(noted_processes(folder / "log")) == 2)
        done = run("replay", "-", "--to", "pgn", "-o", "games.pgn", stdin=SHORT)
    assert (done.returncode, "a match is writing to it" in done.stderr) == (1, True)


def test_standard_output_by_name_is_added_to(folder):
    (folder / "log").write_text(OLD)
    with open("log", "a") as log:
        subprocess.run(forked("replay", "-", "--to", "moves", "-o", "/dev/stdout"), input=b"1. e4", stdout=log)
    assert contents(folder) == {"log": f"{OLD}e2e4\n"}
    assert run("replay", "-", "--to", "moves", "-o", "/dev/stdout", stdin="1. e4").stdout == "e2e4\n"


def test_a_named_pipe_stays_one(folder):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert run("replay", "-", "--to", "moves", "-o", "pipe", stdin="1. e4").returncode == 0
        assert (reader.read(), (folder / "pipe").is_fifo()) == ("e2e4\n", True)


@pytest.mark.parametrize("name", ["", ".", "absent/", "absent/out"])
def test_a_name_that_no_file_can_have(name):
    done = run("replay", "-", "-o", name, stdin=SHORT)
    assert (done.returncode, len(done.stderr.splitlines()), os.listdir()) == (1, 1, [])
