"""With `tests/app/test_installed.py`, these run every command of the binary, every game, and one from a file."""

import json
import sys

import pytest
from support.daemon import run, script, starting
from support.games import DATA, play, sample_variant
from support.gui import Gui
from support.gui_link import SEARCH, ask, game

from heterodox.variants import VARIANTS, new_game

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

FILE = DATA / "cases" / "variants" / "slowly.toml"


@pytest.mark.parametrize("variant", VARIANTS)
def test_balance(variant):
    done = run("balance", "--variant", variant, "--minutes", 0.01, "--concurrency", 1, "--to", "html")
    assert (done.returncode, "<h1>The balance of" in done.stdout) == (0, True)


def test_a_variant_file_is_searched():
    """`test_on_windows.py` gives it to `match`, `analyse` and `book`."""
    name, nodes = run("bench", "--variant", FILE).stdout.split()[:2]
    assert (name, int(nodes) > 0) == ("slowly", True)
    assert run("solve", "--variant", FILE, "--turns", 1).stdout.splitlines()[1].startswith("none: ")
    done = run("eval", "--variant", FILE, "--nodes", 100, stdin=new_game(FILE).position())
    assert play(FILE, json.loads(done.stdout)["best"]).turn is False
    assert starting("move ", script("xboard\nprotover 2\nsd 1\ngo\nping 1\n", "--variant", FILE))


def test_a_variant_file_is_served():
    server = Gui("--port", 0, "--no-browser", "--variant", FILE)
    try:
        (answer,) = ask(server, ("search", {"game": game(sample_variant("slowly"))} | SEARCH))
    finally:
        assert server.kill() == ""
    assert play(FILE, answer["plies"][0]["move"]).turn is False


def test_train_and_xboard_say_what_they_lack(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "the extra 'train'" in run("train", "--variant", FILE, "--minutes", 1, "-o", "my.nnue", cwd=tmp_path).stderr
    assert "install WinBoard" in run("xboard", "--variant", FILE, cwd=tmp_path).stderr
