"""Matches on a real Dask scheduler, with two worker processes on loopback."""

import json
import subprocess
import sys

import pytest
from support.daemon import run
from support.matches import fake, games_in, is_running, noted_processes, running_match, wait_for
from support.records import tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


@pytest.fixture
def cluster(tmp_path):
    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    processes, file = [], tmp_path / "scheduler.json"
    try:
        dask("scheduler", "--port", "0", "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            dask("worker", address, "--nthreads", "1", "--no-nanny")
        import distributed

        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, *processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def start_match(address, *flags):
    return running_match("-scheduler", address, *flags, stderr=subprocess.PIPE)


def test_every_game_appears_once_though_a_worker_is_killed(cluster, tmp_path):
    address, _, worker, _ = cluster
    flags = ["-variant", "flaggrid", "-each", "nodes=2000", "-games", 6, "-maxmoves", 10]
    with start_match(address, *flags, "-pgnout", tmp_path / "cluster.pgn") as runner:
        runner.stdout.readline()
        worker.kill()
        assert (runner.communicate(timeout=120)[1], runner.returncode) == ("", 0)
    run("match", *flags, "-pgnout", tmp_path / "local.pgn")
    played, expected = (games_in(tmp_path / name) for name in ("cluster.pgn", "local.pgn"))
    assert len(played) == 6
    assert [tree(game) for game in played] == [tree(game) for game in expected]


def test_engines_end_with_the_runner_and_a_lost_scheduler_is_an_error(cluster, tmp_path):
    address, scheduler, _, _ = cluster
    missing = run("match", "-scheduler", address, "-each", "cmd=missing", "depth=1")
    assert (missing.returncode, "on the worker" in missing.stderr) == (1, True)
    for victim in ("runner", "scheduler"):
        log = tmp_path / victim
        with start_match(address, *fake("hang", log=log), *fake("b"), "-each", "tc=600", "-games", 1) as runner:
            wait_for(lambda log=log: log.exists() and log.read_text().count("go ") == 2)
            (runner if victim == "runner" else scheduler).kill()
            errors = runner.communicate(timeout=120)[1]
        wait_for(lambda log=log: not any(map(is_running, noted_processes(log))))
    assert (runner.returncode, errors.count("\n"), "is gone" in errors) == (1, 1, True)
