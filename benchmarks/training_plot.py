"""Plot each game's Elo against core-hours, from the logs of the runs that made the shipped networks.

Run it with `uv run --with matplotlib`. A log is a run's `log.json`, copied to `training_logs/GAME-NUMBER.json`.
"""

import math
from collections.abc import Iterator
from pathlib import Path

import matplotlib.pyplot as plt
import msgspec

from heterodox.engine.spec import load_spec
from heterodox.engine.worker import shipped_network
from heterodox.training.folder import Round, State
from heterodox.variants import VARIANTS as ALL_VARIANTS
from heterodox.variants.registry import find_variant

LOGS = Path(__file__).parent / "training_logs"
PICTURE = Path(__file__).parent.parent / "docs" / "images" / "training.svg"
INCHES = (8, 6)
COLUMNS = 3
VARIANTS = [variant for variant in ALL_VARIANTS if any(LOGS.glob(f"{variant}-*.json"))]


def gains(variant: str) -> Iterator[tuple[float, float]]:
    """The core-hours and the Elo that each round added, up to the last network that each run kept."""
    for path in sorted(LOGS.glob(f"{variant}-*.json")):
        rounds: list[Round] = msgspec.json.decode(path.read_bytes(), type=State).rounds
        while rounds and not rounds[-1].accepted:
            rounds.pop()
        hours = 0.0
        for entry in rounds:
            yield entry.core_hours - hours, (entry.elo or 0) if entry.accepted else 0
            hours = entry.core_hours


def curve(variant: str) -> tuple[list[float], list[float]]:
    """It ends at the shipped network's core-hours. What came before the first log is the starting point."""
    steps = list(gains(variant))
    hours = [shipped_network(load_spec(find_variant(variant))).origin.core_hours - sum(step for step, _ in steps)]
    elo = [0.0]
    for more_hours, more_elo in steps:
        hours.append(hours[-1] + more_hours)
        elo.append(elo[-1] + more_elo)
    return hours, elo


def main() -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "heterodox"})
    figure = plt.figure(figsize=INCHES, layout="constrained")
    rows = math.ceil(len(VARIANTS) / COLUMNS)
    for place, variant in enumerate(VARIANTS, start=1):
        axes = figure.add_subplot(rows, COLUMNS, place, title=variant)
        axes.plot(*curve(variant), marker=".")
        axes.set_xlim(left=0)
        axes.grid(alpha=0.3)
    figure.supxlabel("core-hours of self-play and fitting")
    figure.supylabel("Elo, summed over gating matches")
    figure.savefig(PICTURE, metadata={"Date": None})


if __name__ == "__main__":
    main()
