"""`heterodox train`, as people run it, stop it and run it again."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from support.daemon import COMMAND, PATIENCE, forked, run, script
from support.gui import wait_until
from support.networks import random_network, spec_of

from heterodox.engine.evaluation.network import read_network
from heterodox.engine.search.control import Control
from heterodox.engine.worker import shipped_network
from heterodox.training.play import SearchConfig, Task, nodes_in_equal_time, play
from heterodox.variants import VARIANTS
from heterodox.variants.registry import find_variant

QUICK = ["--variant", "flaggrid", "--nodes", "60", "--width", "64", "--concurrency", "1"]


@pytest.fixture(autouse=True)
def _needs_the_extra(extra):
    extra("jax", load=False)


@pytest.fixture
def optimized(monkeypatch):
    """JAX compiles as it does for a user."""
    monkeypatch.delenv("XLA_FLAGS")


def log_of(output):
    return json.loads((output.parent / f"{output.name}.run" / "log.json").read_text())


def shards_of(output):
    return set((output.parent / f"{output.name}.run" / "games").glob("*.games"))


def test_from_nothing_to_a_network_that_plays(tmp_path, optimized):
    output = tmp_path / "mine.nnue"
    done = run("train", *QUICK, "--fresh", "--minutes", 0.15, "-o", output)
    (entry,) = log_of(output)["rounds"]
    assert (done.returncode, done.stderr) == (0, "")
    assert f"{entry['loss']:.5f}" in done.stdout
    assert entry["accepted"]
    assert entry["score"] > 0.55
    network = read_network(str(output))
    assert network.origin == (entry["positions"], 1, entry["core_hours"])
    assert network.scale
    assert script(f"setoption name EvalFile value {output}\ngo depth 3\n", "--variant", "flaggrid", "--strict")

    again = run("train", *QUICK, "--fresh", "--minutes", 0.15, "-o", output)
    assert again.stdout == done.stdout
    assert read_network(str(output)) == network


def test_it_goes_on_after_ctrl_c_a_kill_and_a_full_disk(tmp_path):
    start, output = tmp_path / "start.nnue", tmp_path / "mine.nnue"
    start.write_bytes(random_network("flaggrid").to_bytes())
    arguments = ["train", *QUICK, "--from", start, "--minutes", 0.1, "-o", output]
    kept = set()
    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        process = subprocess.Popen(forked(*arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        wait_until(lambda: shards_of(output) > kept)  # noqa: B023
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == status
        assert output.read_bytes() == start.read_bytes()
        kept = shards_of(output)

    full = subprocess.run(
        ["sh", "-c", 'ulimit -f 4; exec "$@"', "sh", *COMMAND, *map(str, arguments)], capture_output=True
    )
    assert (full.returncode, len(full.stderr.splitlines())) == (1, 1)
    assert output.read_bytes() == start.read_bytes()

    spent = log_of(output)["seconds"]
    assert run(*arguments).returncode == 0
    assert shards_of(output) > kept
    assert 0 < spent < 6 <= log_of(output)["seconds"]
    assert len(log_of(output)["rounds"]) == 1
    assert not list(tmp_path.rglob("*.partial"))


SIGNAL_WHILE_COLLECTING = """
import gc, signal, sys
from heterodox.cli import main

sent = []

def send_once(*_):
    if "jax" in sys.modules and not sent:
        sent.append(True)
        signal.raise_signal(int(sys.argv[1]))

signal.signal(signal.SIGINT, signal.default_int_handler)
gc.callbacks.append(send_once)
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_is_not_lost_in_a_callback_of_the_garbage_collector(tmp_path, stop):
    """JAX has such a callback, and Python drops any exception in one."""
    output = tmp_path / "mine.nnue"
    arguments = [stop.value, "train", *QUICK, "--minutes", 0.05, "-o", output]
    command = [sys.executable, "-c", SIGNAL_WHILE_COLLECTING, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=4 * PATIENCE)
    assert (done.returncode, done.stderr) == (130, "heterodox train: stopped; the same command goes on from here\n")
    assert read_network(str(output)).game == "flaggrid"


def test_a_cluster_plays_on_when_a_worker_is_killed_and_needs_no_variant_file(tmp_path, extra):
    distributed = extra("distributed")
    (tmp_path / "mine.toml").write_text('name = "mine"\nbase = "flaggrid"')
    output = tmp_path / "mine.nnue"
    with distributed.LocalCluster(n_workers=0, dashboard_address=None, host="127.0.0.1", processes=False,
                                  protocol="tcp") as cluster:  # fmt: skip
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--no-nanny"]
        command += ["--nthreads=1", "--no-dashboard", "--host=127.0.0.1", f"--local-directory={tmp_path}"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            wait_until(lambda: len(cluster.scheduler.workers) == 2)
            arguments = ["train", *QUICK[:-2], "--variant", "mine.toml", "--fresh", "--minutes", "0.05"]
            arguments += ["-o", str(output), "--scheduler", cluster.scheduler_address]
            process = subprocess.Popen(forked(*arguments), cwd=tmp_path)
            wait_until(lambda: all(worker.processing for worker in list(cluster.scheduler.workers.values())))
            workers[0].kill()
            assert process.wait(4 * PATIENCE) == 0
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert log_of(output)["rounds"][0]["positions"] > 0


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--minutes", "0"], 2, "above 0"),
        (["--minutes", "nan"], 2, "above 0"),
        (["-o", "other.nnue"], 2, "exists already"),
        (["-o", "."], 2, "is a folder"),
        (["--from", "other.nnue", "-o", "./other.nnue"], 2, "same file"),
        (["--from", "other.nnue"], 1, "other.nnue: it has the features"),
        (["--from", "missing.nnue"], 1, "No such file"),
        (["--from", ""], 2, "needs a file"),
        (["--fresh", "--from", "other.nnue"], 2, "not allowed"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(tmp_path, arguments, status, cause):
    (tmp_path / "other.nnue").write_bytes(random_network("chess").to_bytes())
    done = run("train", *QUICK, "--minutes", 1, "-o", "mine.nnue", *arguments, cwd=tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1)
    assert cause in done.stderr
    assert os.listdir(tmp_path) == ["other.nnue"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_plays_pairs_that_a_seed_repeats(variant):
    player = SearchConfig(random_network(variant), 50)
    first, second = (play(Task(find_variant(variant), player, player._replace(nodes=100), 0, seed=1)) for _ in range(2))
    assert first.shard.data == second.shard.data
    assert (first.shard.games >= 2, sum(first.pairs)) == (True, 1)


@pytest.mark.parametrize("seed", range(4))
def test_a_gating_match_has_the_same_openings_whichever_network_is_the_challenger(seed):
    game = find_variant("italian")
    players = [SearchConfig(shipped_network(spec_of("italian")), 2000), SearchConfig(random_network("italian"), 200)]
    one, other = (play(Task(game, *order, 0, seed)).results for order in (players, players[::-1]))
    assert one.keys() == other.keys()


def test_an_opening_that_comes_again_counts_once_in_a_gating_match(monkeypatch):
    spec = spec_of("chess")._replace(opening_turns=(1, 1))
    monkeypatch.setattr("heterodox.training.play.load_spec", lambda game: spec)
    # The clock ticks once for each pair.
    clock = SimpleNamespace(monotonic=itertools.count().__next__, thread_time=time.thread_time)
    monkeypatch.setattr("heterodox.training.play.time", clock)
    player = SearchConfig(random_network("chess"), 10)
    played = play(Task(find_variant("chess"), player, player._replace(nodes=20), 60, seed=1))
    assert (played.shard.games, 1 < sum(played.pairs) <= 20) == (120, True)


@pytest.mark.parametrize("first_game", [0.75, 50])
def test_a_slower_network_gets_fewer_nodes_however_long_one_game_takes(monkeypatch, first_game):
    # One player's games take three times as long as the other's.
    ticks = itertools.accumulate(itertools.chain([0, first_game, 0, 0.25], itertools.cycle([0, 0.75, 0, 0.25])))
    monkeypatch.setattr("heterodox.training.play.time", SimpleNamespace(perf_counter=ticks.__next__))
    player = SearchConfig(random_network("flaggrid"), 90)
    assert nodes_in_equal_time(find_variant("flaggrid"), player, player) == 30


def test_stopped_play_keeps_no_unfinished_game():
    control = Control()
    control.stop()
    assert (
        play(
            Task(find_variant("chess"), SearchConfig(random_network("chess"), 50), None, 60, seed=1), control
        ).shard.games
        == 0
    )


@pytest.mark.skipif(not shutil.which("taskset"), reason="taskset is not installed")
def test_fitting_ends_on_a_machine_with_one_core(tmp_path, optimized):
    core, output = min(os.sched_getaffinity(0)), tmp_path / "mine.nnue"
    arguments = ["train", *QUICK, "--nodes", "10", "--fresh", "--minutes", "0.02", "-o", str(output)]
    subprocess.run(["taskset", "-c", str(core), *COMMAND, *arguments], check=True, timeout=PATIENCE)
    assert log_of(output)["rounds"][0]["loss"] > 0
