"""No match pools the results of two networks, books or programs."""

import os

import pytest
from support.daemon import run
from support.matches import fake, fake_script, games_in, write_polyglot
from support.networks import random_network

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.players.engine_files import MatchFiles
from heterodox.adapters.match.settings import MatchError
from heterodox.engine.evaluation.network import Origin

SHORT = ["-each", "depth=1", "-maxmoves", 2, "-openings", "plies=0", "-pgnout", "games.pgn", "-resume"]
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell script")


def write_network(path, version):
    path.write_bytes(random_network("chess")._replace(origin=Origin(version, 1, 1.0)).to_bytes())


def write_book(path, version):
    write_polyglot(path, ("e2e4", "d2d4")[version])


def write_script(path, version, first_line=""):
    fake_script(path, f"v{version}", first_line)


@pytest.mark.parametrize(
    ("keys", "write"),
    [
        (["option.EvalFile=mine", "dir=sub"], write_network),
        (["initstr=setoption name EvalFile value sub/mine"], write_network),
        (["book=sub/mine"], write_book),
        (["cmd=sub/mine"], write_script),
        (["cmd=sh sub/mine"], write_script),
    ],
    ids=["option", "initstr", "book", "program", "argument"],
)
def test_a_match_resumes_only_with_the_same_file(keys, write, tmp_path):
    def play(version, games):
        write(tmp_path / "sub" / "mine", version)
        return run("match", "-engine", "name=one", *keys, *fake("b"), *SHORT, "-games", games, cwd=tmp_path)

    (tmp_path / "sub").mkdir()
    assert play(0, 1).returncode == 0
    before, refused = (tmp_path / "games.pgn").read_bytes(), play(1, 2)
    assert (refused.returncode, "mine, which one plays with, has changed" in refused.stderr) == (1, True)
    assert (tmp_path / "games.pgn").read_bytes() == before
    assert (play(0, 2).returncode, len(games_in(tmp_path / "games.pgn"))) == (0, 2)


@pytest.mark.parametrize(("restart", "status", "games"), [("on", 1, 1), ("off", 0, 2)])
def test_a_network_that_is_replaced_during_a_match(restart, status, games, tmp_path):
    """The second engine replaces it as it starts, when the first has loaded it."""
    write_network(tmp_path / "mine", 0)
    write_network(tmp_path / "next", 1)
    write_script(tmp_path / "other", 0, "mv next mine")
    engines = ["-engine", "option.EvalFile=mine", f"restart={restart}", "-engine", "cmd=./other"]
    done = run("match", *engines, *SHORT, cwd=tmp_path)
    assert (done.returncode, len(games_in(tmp_path / "games.pgn"))) == (status, games)
    assert ("has changed" in done.stderr) == bool(status)


def test_a_file_that_the_engine_writes_may_change(tmp_path):
    (tmp_path / "notes").write_text("earlier\n")
    for games in (1, 3):
        done = run("match", *fake("a", "restart=on", log="notes"), *fake("b"), *SHORT, "-games", games, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")


def test_workers_may_have_their_own_builds_but_not_their_own_networks():
    match = read_flags(["-each", "depth=1", "cmd=theirs", "option.EvalFile=net"]).match
    files = MatchFiles(match, on_cluster=True)
    files.check_start([{"1.cmd": "a", "1.option.EvalFile": "n"}, {"1.cmd": "b", "1.option.EvalFile": "n"}])
    files.check_game({"1.cmd": "c", "1.option.EvalFile": "n"})
    with pytest.raises(MatchError, match="has changed"):
        files.check_game({"1.option.EvalFile": "m"})
    with pytest.raises(MatchError, match="not the same file on every worker"):
        files.check_start([{"1.option.EvalFile": "n"}, {"1.option.EvalFile": "m"}])
