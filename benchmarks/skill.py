"""Measure the Elo of each `Skill Level` in chess, which is the scale of `UCI_Elo`.

Each level plays the one two below it. An engine's matches against itself overstate differences, so that ladder is then
stretched to fit three matches against Stockfish at given values of its own `UCI_Elo`.
"""

import argparse
import bisect
import itertools
import json
from pathlib import Path

from matches import play_match

from heterodox.adapters.match.statistics import elo_of
from heterodox.engine.search.skill import FULL_SKILL

LEVEL_STEP = 2
ANCHORS = {2: 1350, 8: 1900, 16: 2500}  # a level, and the Elo of the Stockfish that it plays
NODES = 1_000_000  # more than any level takes


def player(level: int) -> list[str]:
    return ["-engine", f"name=level{level}", f"option.Skill Level={level}", f"nodes={NODES}"]


def stockfish(command: str, elo: int) -> list[str]:
    """Stockfish 15 has the scale that was measured before it had a network, so it plays without."""
    options = ["option.Use NNUE=false", "option.UCI_LimitStrength=true", f"option.UCI_Elo={elo}"]
    return ["-engine", f"cmd={command}", *options, "tc=2+0.02"]


def lead(name: str, flags: list[str], options: argparse.Namespace) -> float:
    """The first engine's, in Elo. A clean sweep has none, so it counts as if one game had been drawn."""
    summary = json.loads(play_match(name, flags, options).read_text())
    one_draw = 0.5 / summary["games"]
    score = min(max(summary["engines"][0]["score"], one_draw), 1 - one_draw)
    return elo_of(score)


def stretched(place: float, anchors: list[tuple[float, float]]) -> float:
    """The Elo of a place on the ladder, by the straight line through the nearest two anchors."""
    upper = min(max(bisect.bisect(anchors, (place,)), 1), len(anchors) - 1)
    (low, low_elo), (high, high_elo) = anchors[upper - 1 : upper + 1]
    return low_elo + (high_elo - low_elo) * (place - low) / (high - low)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--games", default="100")
    parser.add_argument("--concurrency", default="2")
    parser.add_argument("--folder", type=Path, default=Path("build/skill"), help="empty it after changing the engine")
    options = parser.parse_args()
    ladder = {0: 0.0}
    for lower, upper in itertools.pairwise(range(0, FULL_SKILL, LEVEL_STEP)):
        ladder[upper] = ladder[lower] + lead(f"{upper}-{lower}", [*player(upper), *player(lower)], options)
    anchors = [
        (ladder[level], elo + lead(f"{level}-stockfish", [*player(level), *stockfish(options.stockfish, elo)], options))
        for level, elo in ANCHORS.items()
    ]
    for level, place in ladder.items():
        print(f"level {level:>2}: {place:4.0f} on the ladder, Elo {stretched(place, anchors):4.0f}")


if __name__ == "__main__":
    main()
