"""No finished game is lost, none is played twice, and no engine is left behind."""

import contextlib
import json
import os
import signal
import sys

import pytest
from support.daemon import PATIENCE, run
from support.games import DATA
from support.matches import FROM_START, fake, games_in, is_running, noted_processes, play_match, running_match, wait_for

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.openings.book import RandomBook
from heterodox.adapters.match.results.fingerprint import Fingerprint
from heterodox.adapters.match.results.pgn_file import PgnFile
from heterodox.adapters.match.runner import run_match
from heterodox.adapters.match.settings import MatchError

FLAGS = ["-each", "nodes=50", "-openings", "plies=1", "-maxmoves", "3", "-games", "6"]
FORMAT_1_FLAGS = ["-variant", "flaggrid", "-each", "nodes=2000", "-games", "6"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


def moves_of(games):
    return [(game.tags["Round"], [ply.text for ply in game.plies]) for game in games]


def stored_games(path, flags):
    match = read_flags(flags).match
    with contextlib.closing(PgnFile(str(path), match, Fingerprint(match, RandomBook(match)), resume=True)) as pgn_file:
        return list(pgn_file.stored_games())


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """Why a match in `tmp_path` won't start."""

    def refusal(*flags):
        wanted = read_flags(list(flags))
        with pytest.raises(MatchError) as caught:
            run_match(wanted)
        return str(caught.value)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    return refusal


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    return play_match(folder, *FLAGS)[0], (folder / "games.pgn").read_bytes()


@pytest.mark.parametrize(("sent", "concurrency"), [(signal.SIGINT, 1), (signal.SIGTERM, 1), (signal.SIGKILL, 2)])
def test_resume_after_a_signal(sent, concurrency, tmp_path):
    flags = [*FLAGS, "-openings", "plies=0", "-concurrency", concurrency, "-json", tmp_path / "summary.json"]
    pgn = tmp_path / "games.pgn"
    with running_match(*flags, "-wait", "600000", "-pgnout", pgn) as runner:
        runner.stdout.readline()
        runner.send_signal(sent)
        assert runner.wait(PATIENCE) == (-sent if sent == signal.SIGKILL else 130)
    before = pgn.read_text().rpartition("[Event")[0]
    games, output = play_match(tmp_path, *flags, "-resume")
    assert [game.tags["Round"] for game in games] == [str(number) for number in range(1, 7)]
    assert pgn.read_text().startswith(before)
    assert output.count("Finished") < 6
    assert "Games: 6 of 6" in output


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_no_engine_outlives_the_runner(sent, tmp_path):
    log = tmp_path / "log"
    flags = [*fake("hang", log=log), *fake("honest", log=log), "-each", "tc=600", *FROM_START]
    with running_match(*flags) as runner:
        wait_for(lambda: len(noted_processes(log)) == 3)
        assert all(map(is_running, noted_processes(log)))
        runner.send_signal(sent)
        runner.wait(PATIENCE)
    wait_for(lambda: not any(map(is_running, noted_processes(log))))


def test_a_file_cut_at_any_byte_is_repaired(whole, tmp_path):
    data, path = whole[1], tmp_path / "games.pgn"
    second, third = [place for place in range(len(data)) if data.startswith(b"[Event", place)][1:3]
    for cut in range(third + 20):
        path.write_bytes(data[:cut])
        count = len(stored_games(path, FLAGS))
        assert count == (cut >= second - 2) + (cut >= third - 2)
        assert path.read_bytes() == data[: (0, second, third)[count]]


def test_a_full_disk(whole, tmp_path):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole[1]) // 2,) * 2)

    done = run("match", *FLAGS, "-pgnout", tmp_path / "games.pgn", preexec_fn=limit_files)
    assert (done.returncode, "-resume" in done.stderr, len(done.stderr.splitlines())) == (1, True, 1)
    assert 0 < len(games_in(tmp_path / "games.pgn")) < 6
    assert moves_of(play_match(tmp_path, *FLAGS, "-resume")[0]) == moves_of(whole[0])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "exists already"),
        (["-resume", "-each", "nodes=1"], "these differ: limits"),
        (["-resume", "-srand", "9", "-maxmoves", "9"], "these differ: openings, adjudication"),
        (["-resume", "-games", "4"], "these differ: length"),
        (["-resume", "-games", "8", "-sprt", "elo0=0", "elo1=5"], "these differ: length"),
        (["-resume", "-reverse", "-each", "ponder"], "these differ: schedule, habits"),
    ],
)
def test_an_existing_match_is_left_alone(whole, flags, cause, refusal, tmp_path):
    (tmp_path / "games.pgn").write_bytes(whole[1][:-50])
    assert cause in refusal(*FLAGS, *flags, "-pgnout", "games.pgn")
    assert (tmp_path / "games.pgn").read_bytes() == whole[1][:-50]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('[OpeningMoves "6"]\n', ""),
        ('[OpeningMoves "6"]', '[OpeningMoves "-1"]'),
        ("b2-d2", "b2-b9"),
        ('[Round "1"]', f'[Round "{"9" * 5000}"]'),
    ],
    ids=["no tag", "no length", "illegal move", "endless number"],
)
def test_a_begun_opening_that_is_damaged_is_not_played_in_another_form(old, new, tmp_path):
    first = (DATA / "match-1.pgn").read_text("utf-8").partition("\n[Event")[0]
    (tmp_path / "games.pgn").write_text(first.replace(old, new), "utf-8")
    with pytest.raises(MatchError, match=r"can't be read|is damaged"):
        stored_games(tmp_path / "games.pgn", FORMAT_1_FLAGS)[0].opening()


@pytest.mark.parametrize("content", ["notes", '[Event "Mine"]\n', '[Event "Mine"]\n\n1. e4 *'])
@pytest.mark.parametrize("flag", ["-pgnout", "-json"])
def test_another_file_is_left_alone(content, flag, refusal, tmp_path):
    (tmp_path / "mine").write_text(content)
    assert "mine" in refusal(*FLAGS, "-pgnout", "new.pgn", "-resume", flag, "mine")
    assert ((tmp_path / "mine").read_text(), os.listdir(tmp_path)) == (content, ["mine"])


def test_two_runners_never_share_a_file(refusal, tmp_path):
    flags = [*fake("hang", log=tmp_path / "log"), *fake("b"), "-each", "tc=600", "-pgnout", "games.pgn", "-resume"]
    flags += FROM_START
    with running_match(*flags):
        wait_for(lambda: len(noted_processes(tmp_path / "log")) == 2)
        assert "another match is writing" in refusal(*flags)


def test_a_match_file_of_format_1_resumes_and_may_be_extended(tmp_path):
    """The file is what a release wrote, and must never be written again."""
    (tmp_path / "games.pgn").write_bytes((DATA / "match-1.pgn").read_bytes())
    assert len(stored_games(tmp_path / "games.pgn", [*FORMAT_1_FLAGS, "-games", "8"])) == 3
    games, output = play_match(tmp_path, *FORMAT_1_FLAGS, "-resume")
    assert (len(games), output.count("Finished")) == (6, 3)
    assert [ply.text for ply in games[2].plies[:6]] == [ply.text for ply in games[3].plies[:6]]


def test_a_finished_match_is_extended(whole, refusal, tmp_path):
    summary = ["-json", tmp_path / "summary.json", "-resume"]
    play_match(tmp_path, *FLAGS[:-1], 3, *summary)
    games, output = play_match(tmp_path, *FLAGS[:-1], 3, "-rounds", 2, *summary)
    assert (moves_of(games), output.count("Finished")) == (moves_of(whole[0]), 3)
    written = json.loads((tmp_path / "summary.json").read_text())
    assert (written["games"], sum(written["endings"].values())) == (6, 6)
    assert "these differ: length" in refusal(*FLAGS[:-1], "3", "-pgnout", "games.pgn", "-resume")


def test_a_tournament_of_odd_length_is_extended_to_pairs(tmp_path):
    flags = [*fake("a"), *fake("b"), *fake("c"), "-each", "depth=1", "-maxmoves", 1, "-openings", "plies=0", "-resume"]
    for games_each in (1, 2, 2):
        games, output = play_match(tmp_path, *flags, "-games", games_each)
    assert sorted(game.tags["White"] + game.tags["Black"] for game in games) == ["ab", "ac", "ba", "bc", "ca", "cb"]
    assert ("Finished" in output, output.count("pairs [0, 0, 2, 0, 0]")) == (False, 3)
