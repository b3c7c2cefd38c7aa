"""Matches and studies on a real Dask scheduler, with two worker processes on loopback."""

import contextlib
import json
import logging
import subprocess
import sys

import pytest
from support.daemon import forked_python, run
from support.matches import fake, games_in, is_running, noted_processes, play_match, running_match, wait_for
from support.records import tree

from heterodox.adapters.balance.forced_wins import ForcedWinTask
from heterodox.adapters.balance.study import run_task
from heterodox.adapters.pools import ClusterPool
from heterodox.client import Book
from heterodox.protocol.selfplay import EngineSetup
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


@pytest.fixture
def cluster(tmp_path, extra):
    extra("distributed", load=False)

    def dask(*arguments):
        command = [forked_python(with_dask=True), "-m", "dask", *arguments, "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with open(logs[len(processes)], "w") as log:
            processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=log))

    processes, file, logs = [], tmp_path / "scheduler.json", [tmp_path / f"dask-{number}" for number in range(3)]
    try:
        dask("scheduler", "--port", "0", "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            dask("worker", address, "--nthreads", "1", "--no-nanny")
        wait_for(lambda: all("Registered to" in log.read_text() for log in logs[1:]))
        yield address, *processes
    finally:
        logging.disable(logging.NOTSET)  # a connection from this process silences it
        for process in processes:
            process.kill()
            process.wait()


def start_match(address, *flags):
    return running_match("-scheduler", address, *flags, stderr=subprocess.PIPE)


def test_a_cluster_that_loses_a_worker_a_runner_and_its_scheduler(cluster, tmp_path):
    """In one test, since a cluster takes long to start."""
    address, scheduler, worker, _ = cluster
    check_each_game_appears_once(address, worker, tmp_path)
    check_workers_need_no_variant_file(address, tmp_path / "elsewhere")
    check_a_book_grows(address, tmp_path / "grown.book")
    check_an_abandoned_study_frees_its_worker(address)
    missing = run("match", "-scheduler", address, "-each", "cmd=missing", "depth=1")
    assert (missing.returncode, "on the worker" in missing.stderr) == (1, True)
    check_engines_end(address, None, tmp_path / "runner")
    status, errors = check_engines_end(address, scheduler, tmp_path / "scheduler")
    assert (status, errors.count("\n"), "is gone" in errors) == (1, 1, True)


def check_workers_need_no_variant_file(address, folder):
    folder.mkdir()
    (folder / "deep.toml").write_text('name = "deep"\nbase = "graveyard"\nrules.graveyards = 3')
    flags = ["-variant", "deep.toml", "-each", "depth=1", "-maxmoves", 2, "-openings", "plies=0", "-pgnout", "g.pgn"]
    assert run("match", "-scheduler", address, *flags, cwd=folder).returncode == 0
    games = [(game.variant, game.settings, len(game.plies)) for game in games_in(folder / "g.pgn")]
    assert games == [("deep", {"graveyards": 3}, 4)] * 2


def check_a_book_grows(address, path):
    flags = ["--variant", "slide", "--minutes", 0.005, "--nodes", 300, "--scheduler", address]
    assert run("book", "grow", path, *flags).returncode == 0
    with Book(path) as book:
        assert book.main_line(new_game("slide"))


def check_an_abandoned_study_frees_its_worker(address):
    """The solver's task would take hours, and the one worker that is left has one thread."""
    task = ForcedWinTask(EngineSetup.load(find_variant("chess"), None), None, seconds=10_000)
    with contextlib.closing(ClusterPool(run_task, address, None, "")) as pool:
        pool.submit(task._replace(seconds=0.01)).result(timeout=60)
        pool.submit(task)
        wait_for(lambda: any(pool._cluster.client.call_stack().values()))
    with contextlib.closing(ClusterPool(run_task, address, None, "")) as pool:
        assert pool.submit(task._replace(seconds=0.01)).result(timeout=60).found.win is None


def check_each_game_appears_once(address, victim, folder):
    (folder / "book").write_text("1. e4 *\n1. d4 *\n")
    flags = ["-each", "nodes=50", "-games", 4, "-maxmoves", 3, "-openings", f"file={folder / 'book'}"]
    with start_match(address, *flags, "-pgnout", folder / "cluster.pgn") as runner:
        runner.stdout.readline()
        victim.kill()
        assert (runner.communicate(timeout=120)[1], runner.returncode) == ("", 0)
    played, expected = games_in(folder / "cluster.pgn"), play_match(folder, *flags)[0]
    assert len(played) == 4
    assert [tree(game) for game in played] == [tree(game) for game in expected]


def check_engines_end(address, victim, log):
    """Kills the victim, or else the runner, in mid-game. Returns the runner's exit status and standard error."""
    flags = [*fake("hang", log=log), *fake("b"), "-each", "tc=600", "-games", 1, "-openings", "plies=0"]
    with start_match(address, *flags) as runner:
        wait_for(lambda: log.exists() and log.read_text().count("go ") == 2)
        (victim or runner).kill()
        errors = runner.communicate(timeout=120)[1]
    wait_for(lambda: not any(map(is_running, noted_processes(log))))
    return runner.returncode, errors
