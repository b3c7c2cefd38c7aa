"""Running `heterodox match`, and looking at what it leaves behind."""

import contextlib
import shlex
import struct
import subprocess
import sys
import time
from pathlib import Path

import chess
import chess.polyglot

from heterodox.adapters.records.reader import read_records
from support.daemon import PATIENCE, forked, forked_python, run

FAKE = Path(__file__).with_name("fake_engine.py")
FROM_START = ["-openings", "plies=0"]  # or the match would search for level openings


def fake(fault, *more, log=None):
    arguments = [FAKE, fault, *([log] if log else [])]
    return ["-engine", f"cmd={forked_python()}", f"name={fault}", *(f"arg={word}" for word in arguments), *more]


def fake_script(path, arguments, first_line=""):
    """The fake engine as a program of its own."""
    path.write_text(f"#!/bin/sh\n{first_line}\nexec {shlex.join([forked_python(), str(FAKE)])} {arguments}\n")
    path.chmod(0o755)


def games_in(path):
    readings = list(read_records(path.read_text().splitlines()))
    assert [problem for reading in readings for problem in reading.problems] == []
    return sorted((reading.record for reading in readings), key=lambda record: int(record.tags["Round"]))


def play_match(folder, *arguments):
    done = run("match", *arguments, "-pgnout", folder / "games.pgn")
    assert (done.returncode, done.stderr) == (0, "")
    return games_in(folder / "games.pgn"), done.stdout


@contextlib.contextmanager
def running_match(*arguments, **options):
    """It is killed at the end, so that a failing test doesn't wait for it."""
    command = forked("match", *arguments)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as runner:
        try:
            yield runner
        finally:
            runner.kill()


def write_polyglot(path, *lines):
    entries = set()
    for line in lines:
        board = chess.Board()
        for move in map(chess.Move.from_uci, line.split()):
            entries.add((chess.polyglot.zobrist_hash(board), move.from_square << 6 | move.to_square, 1, 0))
            board.push(move)
    path.write_bytes(b"".join(struct.pack(">QHHI", *entry) for entry in sorted(entries)))


def wait_for(condition):
    deadline = time.monotonic() + 2 * PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def noted_processes(log):
    return [line.split()[1] for line in log.read_text().splitlines() if line.startswith("pid")] if log.exists() else []


def is_running(pid):
    try:
        if sys.platform == "win32":
            import _winapi

            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(pid))
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
