"""Play the matches by which strength is measured. Each is kept in a folder, and goes on where it was stopped."""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from heterodox.protocol.client import own_command
from heterodox.variants import VARIANTS

SUITES = ("earlier", "peers", "slow")
PEER = "fairy-stockfish"
GAMES = {variant: ["-variant", variant] for variant in VARIANTS}
GAMES["graveyard-3"] = ["-variant", "graveyard", "-graveyards", "3"]
SLOW_GAME = "slide"


def matches(suite: str, earlier: str) -> Iterator[tuple[str, list[str]]]:
    """Each match's name and flags. This program is always the first engine."""
    against_earlier = ["-engine", "-engine", f"cmd={earlier}"]
    if suite == "earlier":
        for name, game in GAMES.items():
            yield name, [*game, *against_earlier, "-each", "tc=2+0.02"]
    elif suite == "peers":
        yield PEER, ["-engine", "-engine", f"cmd=/usr/games/{PEER}", "-each", "tc=5+0.05"]
        for name, uses_network in (("stockfish-classical", "false"), ("stockfish", "true")):
            stockfish = ["-engine", "cmd=/usr/games/stockfish", f"option.Use NNUE={uses_network}"]
            yield name, ["-engine", *stockfish, "-each", "tc=5+0.05"]
    else:
        yield f"{SLOW_GAME}-slow", [*GAMES[SLOW_GAME], *against_earlier, "-each", "tc=20+0.2"]


def report(name: str, summary_file: Path) -> None:
    summary = json.loads(summary_file.read_text())
    first, games = summary["engines"][0], summary["games"]
    margin = "" if first["score_margin"] is None else f" +- {first['score_margin']:.0%}"
    white = (first["white"]["wins"] + first["black"]["losses"] + first["draws"] / 2) / games
    forfeits = [sum(engine["forfeits"].values()) for engine in summary["engines"]]
    print(
        f"{name:<20} {games} games, score {first['score']:.0%}{margin}, White {white:.0%} from these openings,"
        f" {first['draws'] / games:.0%} drawn, forfeits {forfeits}",
        flush=True,
    )


def play_match(name: str, flags: list[str], options: argparse.Namespace) -> Path:
    """Returns the file of its summary."""
    options.folder.mkdir(parents=True, exist_ok=True)
    pgn, summary = options.folder / f"{name}.pgn", options.folder / f"{name}.json"
    flags = [*flags, "-games", options.games, "-concurrency", options.concurrency]
    command = [*own_command(), "match", *flags, "-pgnout", str(pgn), "-json", str(summary), "-resume"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    report(name, summary)
    return summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=SUITES)
    parser.add_argument("--only", nargs="+", metavar="MATCH", help="those of the suites' matches to play")
    parser.add_argument("--earlier", required=True, metavar="COMMAND", help="an earlier build")
    parser.add_argument("--games", default="200")
    parser.add_argument("--concurrency", default="2")
    parser.add_argument("--seed", default="1", help="of the openings; trials during development use another")
    parser.add_argument("--folder", type=Path, default=Path("build/matches"), help="empty it after changing the engine")
    options = parser.parse_args()
    for suite in options.suites:
        for name, flags in matches(suite, options.earlier):
            if options.only and name not in options.only:
                continue
            play_match(name, [*flags, "-srand", options.seed], options)


if __name__ == "__main__":
    main()
