"""Measure the daemon's start, long `position` commands, `stop` and memory. The memory figure needs Linux."""

import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from heterodox.engine.worker import load_kernel
from heterodox.protocol.client import Client, own_command
from heterodox.protocol.searches import SearchLimits
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

HASH_MEGABYTES = 4
LONG_SERIES = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1000"


def seconds_to_line(command: list[str], line: bytes) -> float:
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(b"uci\n")
        process.stdin.flush()
        next(answer for answer in process.stdout if answer.strip() == line)
        return time.perf_counter() - started


def measure_start() -> None:
    peer = [sys.executable, "-uc", "import chess; print('imported'); input()"]
    pairs = [(seconds_to_line(own_command(), b"uciok"), seconds_to_line(peer, b"imported")) for _ in range(21)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"uciok {ours * 1000:.0f} ms, import chess {theirs * 1000:.0f} ms, ratio {ours / theirs:.2f}\n")


def long_game(variant: str, length: int) -> list[str]:
    """Random moves. Where they would end the game, a few are taken back and others tried."""
    rng, start = random.Random(1), new_game(variant).position()
    kernel, moves = load_kernel(find_variant(variant)), list[str]()
    kernel.load(start)
    while len(moves) < length:
        if choices := kernel.legal_moves():
            moves.append(rng.choice(choices))
            kernel.play(moves[-1])
        else:
            del moves[-rng.randint(1, 8) :]
            kernel.load(start)
            for move in moves:
                kernel.play(move)
    return moves


def position_seconds(variant: str, moves: list[str]) -> float:
    """In a new process each time, so that nothing is remembered."""
    times = []
    for _ in range(3):
        with Client([*own_command(), "--variant", variant]) as engine:
            started = time.perf_counter()
            engine.set_position(None, moves)
            engine.synchronize()
            times.append(time.perf_counter() - started)
    return statistics.median(times)


def stop_seconds(variant: str, start: str | None, moves: list[str]) -> float:
    """The slowest of twenty, at random moments of a search."""
    rng, slowest = random.Random(1), 0.0
    with Client([*own_command(), "--variant", variant]) as engine:
        engine.set_position(start, moves)
        engine.synchronize()
        for _ in range(20):
            engine.start_search(SearchLimits())
            time.sleep(rng.random() / 10)
            started = time.perf_counter()
            engine.stop()
            slowest = max(slowest, time.perf_counter() - started)
    return slowest


def megabytes_beyond_hash(variant: str, moves: list[str]) -> float:
    """The peak, less the whole of Hash, after a search that is long enough to touch all of the table."""
    # With two lines, the search goes on even if it finds a mate.
    commands = f"setoption name Hash value {HASH_MEGABYTES}\nsetoption name MultiPV value 2\n"
    commands += f"position startpos moves {' '.join(moves)}\n"
    command = [*own_command(), "--variant", variant]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write(commands + "go movetime 5000\n")
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith("bestmove"))
        status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024 - HASH_MEGABYTES


def main() -> None:
    measure_start()
    print(f"{'game':<12} {'500 moves':>10} {'5000 moves':>11} {'ratio':>6} {'stop':>8} {'memory - Hash':>14}")
    for variant in sys.argv[1:] or VARIANTS:
        moves = long_game(variant, 5000)
        short, long = position_seconds(variant, moves[:500]), position_seconds(variant, moves)
        stop, memory = stop_seconds(variant, None, moves[:10]), megabytes_beyond_hash(variant, moves[:10])
        times = f"{short * 1000:>7.0f} ms {long * 1000:>8.0f} ms {long / short:>6.1f} {stop * 1000:>5.1f} ms"
        print(f"{variant:<12} {times} {memory:>11.0f} MB", flush=True)
    print(f"\nstop in an Italian series of 1,000: {stop_seconds('italian', LONG_SERIES, []) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
