"""What Windows does in its own way: processes, locks, paths and code pages. `.ci/windows` runs these under Wine."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.daemon import COMMAND, PATIENCE, run, script
from support.games import DATA
from support.matches import fake, is_running, noted_processes, running_match, wait_for

from heterodox.protocol.process import split_words
from heterodox.protocol.replacing import write_whole

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

NAME = "Zoë's échecs Шахматы"  # no code page but UTF-8 has all these letters
VARIANT_FILE = DATA / "cases" / "variants" / "slowly.toml"
MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w - -"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / NAME).mkdir()
    monkeypatch.chdir(tmp_path / NAME)
    return tmp_path / NAME


@pytest.fixture
def hanging_match(folder):
    """Its flags, its runner and its processes: two engines, one of which has started a third and reads no more."""
    log = folder / "log"
    flags = [*fake("hang", log=log), *fake("honest", log=log), "-each", "tc=600", "-pgnout", "games.pgn", "-resume"]
    with running_match(*flags) as runner:
        wait_for(lambda: len(noted_processes(log)) == 3)
        yield flags, runner, noted_processes(log)


def test_no_engine_outlives_a_killed_match(hanging_match):
    _, runner, processes = hanging_match
    assert all(map(is_running, processes))
    runner.kill()
    wait_for(lambda: not any(map(is_running, processes)))


def test_the_file_of_a_match_may_be_read_but_not_shared(hanging_match):
    import msvcrt

    second = run("match", *hanging_match[0])
    assert (second.returncode, "another match is writing" in second.stderr) == (1, True)
    replacing = run("replay", "-", "--to", "pgn", "-o", "games.pgn", stdin="1. e4")
    assert (replacing.returncode, "a match is writing" in replacing.stderr) == (1, True)
    with open("games.pgn", "rb") as file:  # Wine lets anyone read a locked byte, but not lock it again
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1 << 30)


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    path = tmp_path / "summary.json"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(time, "sleep", lambda seconds: None)
        with pytest.raises(PermissionError):
            write_whole(path, b"new")
        assert list(tmp_path.iterdir()) == [path]
        monkeypatch.setattr(time, "sleep", lambda seconds: reader.close())
        write_whole(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_command_whose_reader_is_gone_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    for arguments, text in [(["replay", "-"], "1. e4"), (["solve", "-", "--turns", "1"], MATE_IN_ONE)]:
        with subprocess.Popen([*COMMAND, *arguments], **pipes) as process:
            process.stdout.close()
            process.stdin.write(text.encode())
            process.stdin.close()
            assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


def test_output_is_utf_8_whatever_the_code_page(folder):
    Path(f"{NAME}.epd").write_text(f'{MATE_IN_ONE} id "{NAME}";\nnonsense\n', "utf-8")
    done = run("solve", f"{NAME}.epd", "--turns", 1)
    assert (NAME in done.stdout, NAME in done.stderr, "\r" in done.stdout + done.stderr) == (True, True, False)


def test_files_with_spaces_and_accents(folder):
    book, log, pgn, summary = (folder / f"{NAME}.{kind}" for kind in ("book", "log", "pgn", "json"))
    rules = shutil.copy(VARIANT_FILE, folder)
    limits = ("-each", "nodes=100", "-maxmoves", 2)
    assert run("match", "-variant", rules, *limits, "-pgnout", pgn, "-json", summary).returncode == 0
    assert json.loads(summary.read_bytes())["games"] == 2
    assert run("analyse", pgn, "--nodes", 50, "--to", "pgn", "-o", f"{NAME} 2.pgn").returncode == 0
    assert run("book", "grow", book, "--variant", rules, "--minutes", 0.002, "--nodes", 100).returncode == 0
    options = {"Debug Log File": log, "BookFile": book, "OwnBook": "true"}
    settings = "".join(f"setoption name {name} value {value}\n" for name, value in options.items())
    info, answer = script(f"{settings}go nodes 100\n", "--strict", "--variant", rules)
    assert (" nodes 0 " in info, answer in log.read_text("utf-8")) == (True, True)


def test_a_binary_in_a_folder_with_spaces_and_accents(folder):
    if not Path(COMMAND[0]).with_name("_internal").exists():
        pytest.skip("HETERODOX names no binary")
    shutil.copytree(Path(COMMAND[0]).parent, "program")
    program = folder / "program" / "heterodox.exe"
    engines = ["-engine", "name=own", "-engine", f'cmd="{program}" --strict', "name=quoted"]
    done = subprocess.run([program, "match", *engines, "-each", "nodes=100", "-maxmoves", "2"], capture_output=True)
    assert (done.returncode, done.stderr, b"Games: 2 of 2" in done.stdout) == (0, b"", True)


def test_a_command_is_quoted_as_windows_does_it():
    words = split_words(r"""C:\O'Brien\#1.exe --variant="C:\My games\a.toml" "" """)
    assert words == [r"C:\O'Brien\#1.exe", r"--variant=C:\My games\a.toml", ""]
