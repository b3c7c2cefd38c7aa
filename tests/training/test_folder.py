"""`heterodox train` on a run's folder that is in use, damaged, or no longer matches its output."""

import pytest
from support.daemon import run
from support.networks import random_network

from heterodox.training.folder import Folder, State
from heterodox.training.play import SearchConfig, Task, play
from heterodox.variants.registry import find_variant

FIRST = random_network("flaggrid")
SECOND = random_network("flaggrid", seed=1)


@pytest.fixture
def folder(tmp_path, extra):
    """Of a run whose time is up."""
    extra("jax", load=False)
    folder = Folder(tmp_path / "mine.run")
    folder.begin(find_variant("flaggrid"), FIRST)
    folder.save_state(State("flaggrid", seconds=60, round_began=60))
    folder.add(one_game("flaggrid"), 1)
    (tmp_path / "mine").write_bytes(FIRST.to_bytes())
    return folder


def one_game(variant):
    return play(Task(find_variant(variant), SearchConfig(random_network(variant), 10), None, 0, seed=1)).shard


def train(folder, *arguments):
    return run("train", "--variant", "flaggrid", "--minutes", 1, "-o", "mine", *arguments, cwd=folder.path.parent)


def contents(folder):
    files = [path for path in folder.path.parent.rglob("*") if path.is_file() and path.name != "lock"]
    return {path: path.read_bytes() for path in files}


def assert_refused(folder, status, cause, *arguments):
    before = contents(folder)
    done = train(folder, *arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1)
    assert cause in done.stderr
    assert contents(folder) == before


def test_a_second_run_on_one_file_is_refused(folder):
    with folder.claimed():
        assert_refused(folder, 1, "another run is using mine.run")


def test_a_file_that_was_put_in_place_of_the_output_is_spared(folder, tmp_path):
    (tmp_path / "mine").write_bytes(SECOND.to_bytes())
    assert_refused(folder, 2, "mine is not the network that its run left")


def test_a_run_goes_on_if_it_stopped_before_renewing_its_output(folder, tmp_path):
    folder.save_best(SECOND)
    (folder.path / "games" / "0001 copy-1.games").write_text("no shard")
    done = train(folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "mine").read_bytes() == SECOND.to_bytes()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("log.json", "", "log.json is damaged"),
        ("log.json", '{"variant": "nothing"}', "is for 'nothing', not for flaggrid"),
        ("log.json", '{"variant": "flaggrid", "version": 0}', "another version"),
        ("first.nnue", "", "first.nnue: it is not a heterodox network"),
        ("best.nnue", "", "best.nnue: it is not a heterodox network"),
        ("games/0001-0.games", "", "0001-0.games is damaged"),
    ],
)
def test_a_damaged_file_is_named_before_any_play(folder, name, content, cause):
    (folder.path / name).write_text(content)
    assert_refused(folder, 1, cause)


def test_another_variants_games_are_refused(folder):
    folder.add(one_game("slide"), 1)
    assert_refused(folder, 1, "has games of slide, not of flaggrid")


def test_a_new_run_does_not_take_over_another_variants_folder(folder, tmp_path):
    (tmp_path / "mine").unlink()
    (folder.path / "log.json").unlink()
    assert_refused(folder, 1, "has games of flaggrid, not of chess", "--variant", "chess")


@pytest.mark.parametrize("flags", [["--fresh"], ["--from", "second"]])
def test_a_start_that_comes_too_late_gets_a_warning(folder, tmp_path, flags):
    (tmp_path / "second").write_bytes(SECOND.to_bytes())
    done = train(folder, *flags)
    assert done.returncode == 0
    assert "count only in a new one" in done.stderr
    assert (tmp_path / "mine").read_bytes() == FIRST.to_bytes()
