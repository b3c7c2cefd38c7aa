"""Measure in Elo what a second thread gains, and what twice the time does. It needs two idle cores."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from heterodox.protocol.client import own_command
from heterodox.variants import VARIANTS


def gain(variant: str, stronger: list[str], concurrency: int, options: argparse.Namespace) -> str:
    """Of the engine with these settings, over one that has one thread and the plain time."""
    with tempfile.TemporaryDirectory() as folder:
        summary = Path(folder, "summary.json")
        flags = ["-variant", variant, "-engine", "name=stronger", *stronger, "-engine", f"st={options.seconds}"]
        flags += ["-each", "option.Move Overhead=0", "timemargin=1000", "-games", options.games]
        flags += ["-concurrency", str(concurrency), "-json", str(summary)]
        subprocess.run([*own_command(), "match", *flags], stdout=subprocess.DEVNULL, check=True)
        first = json.loads(summary.read_text())["engines"][0]
    if first["elo_low"] is None or first["elo_high"] is None:
        return f"{first['score']:.0%}, which is too one-sided for an Elo"
    return f"{first['elo']:+.0f} +- {(first['elo_high'] - first['elo_low']) / 2:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--seconds", type=float, default=0.02, help="for each turn")
    parser.add_argument("--games", default="400")
    options = parser.parse_args()
    for variant in options.variants:
        threads = gain(variant, [f"st={options.seconds}", "option.Threads=2"], 1, options)
        time = gain(variant, [f"st={2 * options.seconds}"], 2, options)
        print(f"{variant:<12} two threads {threads}; twice the time {time}", flush=True)


if __name__ == "__main__":
    main()
