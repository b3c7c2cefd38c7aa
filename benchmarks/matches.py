"""Play the matches by which strength is measured. Each is kept in a folder, and goes on where it was stopped."""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from heterodox.protocol.client import own_command
from heterodox.variants import VARIANTS

SIX_GAMES = ("graveyard", "fair", "progressive", "slide", "flaggrid", "rambo")
SUITES = ("peers", "earlier", "nodes", "self", "skill")
SKILL_STEPS = ((3, 0), (7, 3), (11, 7), (15, 11), (20, 15))
NODES = {"progressive": 400_000}
USUAL_NODES = 40_000


def matches(suite: str, earlier: str | None) -> Iterator[tuple[str, list[str]]]:
    """Each match's name and flags. This program is always the first engine."""
    if suite == "peers":
        for name, protocol in (("sjaakii", "xboard"), ("fairy-stockfish", "uci")):
            yield name, ["-engine", "-engine", f"cmd=/usr/games/{name}", f"proto={protocol}", "-each", "tc=5+0.05"]
    for upper, lower in SKILL_STEPS if suite == "skill" else ():
        levels = [word for level in (upper, lower) for word in ("-engine", f"option.Skill Level={level}")]
        yield f"skill-{upper}-{lower}", [*levels, "-each", "tc=2+0.02"]
    for variant in VARIANTS if suite == "self" else SIX_GAMES:
        name, flags, nodes = f"{suite}-{variant}", ["-variant", variant], NODES.get(variant, USUAL_NODES)
        if suite == "earlier" and earlier:
            yield name, [*flags, "-engine", "-engine", f"cmd={earlier}", "-each", "tc=2+0.02"]
        elif suite == "nodes":
            yield name, [*flags, "-engine", f"nodes={nodes}", "-engine", f"nodes={nodes // 4}"]
        elif suite == "self":
            yield name, [*flags, "-each", "tc=1+0.01"]


def report(name: str, summary_file: Path) -> None:
    summary = json.loads(summary_file.read_text())
    first, games = summary["engines"][0], summary["games"]
    margin = "" if first["score_margin"] is None else f" +- {first['score_margin']:.0%}"
    white = (first["white"]["wins"] + first["black"]["losses"] + first["draws"] / 2) / games
    forfeits = [sum(engine["forfeits"].values()) for engine in summary["engines"]]
    print(
        f"{name:<20} {games} games, score {first['score']:.0%}{margin}, White scores {white:.0%},"
        f" {first['draws'] / games:.0%} drawn, forfeits {forfeits}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=SUITES)
    parser.add_argument("--earlier", metavar="COMMAND", help="an earlier build, for the suite of that name")
    parser.add_argument("--games", default="100")
    parser.add_argument("--concurrency", default="2")
    parser.add_argument("--folder", type=Path, default=Path("build/matches"), help="empty it after changing the engine")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for suite in options.suites:
        for name, flags in matches(suite, options.earlier):
            pgn, summary = options.folder / f"{name}.pgn", options.folder / f"{name}.json"
            flags += ["-games", options.games, "-concurrency", options.concurrency]
            command = [*own_command(), "match", *flags, "-pgnout", str(pgn), "-json", str(summary), "-resume"]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            report(name, summary)


if __name__ == "__main__":
    main()
