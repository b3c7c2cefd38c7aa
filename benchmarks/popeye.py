"""Runs the problem solver Popeye on a series of Scottish progressive chess, and times it. It needs a POSIX system."""

import math
import re
import resource
import subprocess
from pathlib import Path
from typing import NamedTuple

import chess

_STARTS = 5
_KNIGHTS = str.maketrans("nN", "sS")
_SOLUTION = re.compile(r"^ +1\.", re.MULTILINE)
_FINISHED = re.compile("solution finished|Partial solution")


class Run(NamedTuple):
    seconds: float
    """Of the processor, without the start of the process. Infinite if it was stopped."""
    mates: int


class Popeye:
    def __init__(self, program: Path) -> None:
        self._program = program.resolve()
        trivial = _problem(f"{chess.STARTING_BOARD_FEN} w KQkq - 0 1", "")
        self._start_seconds = min(self._run(trivial, None).seconds for _ in range(_STARTS))

    def solve(self, position: str, options: str = "", most_seconds: float | None = None) -> Run:
        run = self._run(_problem(position, options), most_seconds)
        return run._replace(seconds=max(0.0, run.seconds - self._start_seconds))

    def _run(self, problem: str, most_seconds: float | None) -> Run:
        def limit_time() -> None:
            if most_seconds is not None:
                whole_seconds = math.floor(most_seconds + self._start_seconds) + 1
                resource.setrlimit(resource.RLIMIT_CPU, (whole_seconds, whole_seconds))

        before = _seconds_of_children()
        done = subprocess.run([self._program], input=problem, capture_output=True, text=True, preexec_fn=limit_time)
        if _FINISHED.search(done.stdout):
            return Run(_seconds_of_children() - before, len(_SOLUTION.findall(done.stdout)))
        if most_seconds is None or done.returncode >= 0:
            raise RuntimeError(f"{self._program} did not solve this:\n{problem}{done.stdout}{done.stderr}")
        return Run(math.inf, 0)


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _problem(position: str, options: str) -> str:
    """Popeye's mover is White."""
    pieces, side, castling, passed, _, length = position.split()
    board = chess.Board(f"{pieces} {side} {castling}")
    files = [square[0] for square in passed.split(",") if square != "-"]
    if board.turn == chess.BLACK:
        board = board.mirror()
    if barred := "".join(map(chess.square_name, chess.SquareSet(chess.BB_CORNERS & ~board.castling_rights))):
        options += f" nocastling {barred}"
    if files:
        options += " enpassant " + "".join(f"{file}7{file}6{file}5" for file in files)
    forsyth = board.board_fen().translate(_KNIGHTS)
    return f"begin\nforsyth {forsyth}\nstipulation ser-#{length}\noption noboard {options}\nend\n"
