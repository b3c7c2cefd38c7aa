"""No output of a command may be one of its inputs or another output."""

import os
import subprocess

import pytest
from support.daemon import forked, run

from heterodox.protocol.errors import SameFileError
from heterodox.protocol.files import require_separate_files

MATCH = "match -each depth=1 -maxmoves 1 -openings plies=0"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old").write_text("1. e4\n")
    (tmp_path / "sub").mkdir()
    os.link("old", "hard")
    for link, target in {"soft": "old", "dangling": "new", "here": "."}.items():
        os.symlink(target, link)
    return tmp_path


@pytest.mark.parametrize(
    ("first", "second"),
    [("old", name) for name in ("old", "./old", "sub/../old", "hard", "soft", "here/old")]
    + [("new", name) for name in ("new", "./new", "sub/../new", "dangling", "here/here/new")]
    + [("absent/new", "here/absent/new")],
)
def test_every_name_of_a_file_is_that_file(first, second, folder):
    with pytest.raises(SameFileError):
        require_separate_files(reads=[("a", first)], writes=[("b", folder / second)])
    with pytest.raises(SameFileError):
        require_separate_files(writes=[("a", first), ("b", second)])
    require_separate_files(reads=[("a", first), ("b", second)], writes=[("c", "other"), ("d", "sub/new")])


def test_a_device_can_be_shared():
    require_separate_files(reads=[("a", os.devnull), ("b", None)], writes=[("c", os.devnull), ("d", None)])


@pytest.mark.parametrize(
    "words",
    [
        "replay old -o hard",
        "analyse old -o soft",
        "train --variant chess --minutes 1 --from ./new -o new",
        f"{MATCH} -pgnout new -json ./new",
        f"{MATCH} -pgnout new -json dangling",
        f"{MATCH} -openings file=old -pgnout soft -resume",
        f"{MATCH} -each cmd=./old -json hard",
        f"{MATCH} -each dir=sub arg=../old -pgnout old -resume",
        f"{MATCH} -pgnout file=new -epdout here/new",
        f"{MATCH} -log file=new -each stderr=dangling",
        f"{MATCH} -each book=old -log hard",
        f"{MATCH} -each option.EvalFile=new -pgnout new",
    ],
)
def test_a_clash_is_a_mistake_in_the_flags(words, folder):
    before = sorted(os.listdir())
    done = run(*words.split())
    assert (done.returncode, done.stdout, "are the same file" in done.stderr) == (2, "", True)
    assert (sorted(os.listdir()), (folder / "old").read_text()) == (before, "1. e4\n")


@pytest.mark.parametrize(
    ("words", "streams"),
    [
        ("replay - -o old", ["stdin"]),
        ("replay old", ["stdout"]),
        ("replay old", ["stderr"]),
        ("solve old --turns 1", ["stdout"]),
        ("", ["stdin", "stdout"]),
        (f"{MATCH} -pgnout old -resume", ["stdout", "stderr"]),
    ],
)
def test_so_is_a_redirection(words, streams, folder):
    with open("hard", "a+") as file:
        done = subprocess.run(forked(*words.split()), **dict.fromkeys(streams, file), timeout=60)
    assert (done.returncode, (folder / "old").read_text()) == (2, "1. e4\n")


def test_standard_output_and_error_may_share_a_file(folder):
    with open("new", "w") as file:
        subprocess.run(forked("replay", "old", "--to", "moves"), stdout=file, stderr=file, check=True)
    assert (folder / "new").read_text() == "e2e4\n"


def test_the_daemon_never_logs_into_its_own_input(folder):
    commands = "setoption name Debug Log File value hard\nisready\n"
    (folder / "old").write_text(commands)
    with open("old") as file:
        done = subprocess.run(forked(), stdin=file, capture_output=True, text=True, timeout=60)
    assert ("are the same file" in done.stdout, (folder / "old").read_text()) == (True, commands)
