"""Measure what the referee itself costs: processor time for each move, and memory over many games. Needs Linux."""

import re
import resource
import sys
import tempfile
import threading
import time
from contextlib import redirect_stdout
from pathlib import Path

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.runner import run_match


def resident_megabytes() -> float:
    return int(re.findall(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    with tempfile.TemporaryDirectory() as folder:
        pgn, log = Path(folder, "games.pgn"), Path(folder, "log")
        samples: list[float] = []

        def sample() -> None:
            while True:
                time.sleep(1)
                samples.append(resident_megabytes())

        threading.Thread(target=sample, daemon=True).start()
        flags = ["-each", "nodes=200", "option.Hash=1", "-games", str(games), "-pgnout", str(pgn)]
        started = time.process_time()
        with log.open("w") as output, redirect_stdout(output):
            run_match(read_flags(flags))
        # Only this process's time counts, so the engines' doesn't. The openings and the file's do.
        referee, memory = time.process_time() - started, list(samples)
        engines = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        moves = pgn.read_text().count("[%eval")
    print(f"{games} games, {moves} moves")
    print(f"referee {referee / moves * 1000:.2f} ms a move; engines {engines / moves * 1000:.2f} ms")
    print(
        "memory at each tenth of the run, in MB:", *(f"{memory[len(memory) * n // 10 - 1]:.1f}" for n in range(1, 11))
    )


if __name__ == "__main__":
    main()
