"""Test and tune the search's parameters by matches at fixed nodes, in compiled code.

`--compare` tests all its changes in the same games: each short match gives every change to one side or the other, at
random. `--tune` uses SPSA: it plays many short matches between two opposite random changes, and moves the parameters
towards the winner. Check its result with `--compare`.
"""

import argparse
import ast
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from heterodox.adapters.match.statistics import estimate
from heterodox.engine.evaluation.network import read_network
from heterodox.engine.search.parameters import Parameters
from heterodox.engine.spec import load_spec
from heterodox.engine.worker import shipped_network
from heterodox.training.folder import Folder
from heterodox.training.play import PAIR_RESULTS, Played, SearchConfig, Task, play
from heterodox.variants.registry import load_variant

TASK_SECONDS = 0.3
TUNED = (
    "rfp_margin", "razor_margin", "null_eval_divisor", "lmp_percent", "futility_margin", "history_pruning_margin",
    "see_margin", "lmr_base", "lmr_scale", "lmr_not_improving", "lmr_cut_node", "lmr_check", "lmr_history",
    "history_bonus", "correction_percent", "delta_margin",
)  # fmt: skip
SPREAD = 1.5  # each parameter is tried at this many times its value, and at that part of it
STEP = 0.02  # of the spread, for each half point by which a pair is won


class Matches:
    def __init__(self, options: argparse.Namespace) -> None:
        self.game = load_variant(options.variant)
        self.spec = load_spec(self.game)
        network = read_network(options.network) if options.network else shipped_network(self.spec)
        self.player = SearchConfig(network, options.nodes, self.spec.parameters._replace(**changes(options.base)))
        self.threads = options.concurrency
        self.folder = Folder(options.keep) if options.keep else None
        if self.folder:
            self.folder.check(self.game)
        self.round = len(self.folder.load_state().rounds) + 1 if self.folder else 0

    def play(self, first: Parameters, second: Parameters) -> Played:
        players = (self.player._replace(parameters=parameters) for parameters in (first, second))
        played = play(Task(self.game, *players, TASK_SECONDS, random.getrandbits(64)))
        if self.folder:
            self.folder.add(played.shard, self.round)
        return played


def changes(text: str) -> dict[str, Any]:
    return {name: ast.literal_eval(value) for name, value in (pair.split("=") for pair in text.split(",") if pair)}


def compare(matches: Matches, trials: list[str], minutes: float) -> None:
    """No two trials may change the same parameter."""
    pairs, deadline = {trial: [0] * PAIR_RESULTS for trial in trials}, time.monotonic() + 60 * minutes

    def work(_: int) -> None:
        while time.monotonic() < deadline:
            sides = {trial: random.choice((0, 1)) for trial in trials}
            parameters = [matches.player.parameters] * 2
            for trial, side in sides.items():
                parameters[side] = parameters[side]._replace(**changes(trial))
            played = matches.play(*parameters).pairs
            for trial, side in sides.items():
                for result, count in enumerate(reversed(played) if side else played):
                    pairs[trial][result] += count

    with ThreadPoolExecutor(matches.threads) as pool:
        list(pool.map(work, range(matches.threads)))
    for trial in trials:
        elo, games = estimate(pairs[trial]), 2 * sum(pairs[trial])
        print(f"{matches.game.name} {trial}: {elo.elo:+.0f} +- {(elo.high - elo.low) / 2:.0f} Elo in {games} games")


def tune(matches: Matches, minutes: float) -> None:
    base, deadline = matches.player.parameters, time.monotonic() + 60 * minutes
    exponents, games = dict.fromkeys(TUNED, 0.0), [0]

    def shifted(signs: dict[str, int], way: int) -> Parameters:
        factors = {name: SPREAD ** (exponents[name] + way * signs[name]) for name in TUNED}
        return base._replace(**{name: round(getattr(base, name) * factor) for name, factor in factors.items()})

    def work(_: int) -> None:
        while (left := deadline - time.monotonic()) > 0:
            signs = {name: random.choice((-1, 1)) for name in TUNED}
            pairs = matches.play(shifted(signs, 1), shifted(signs, -1)).pairs
            lead = sum(count * (half_points - 2) for half_points, count in enumerate(pairs))
            games[0] += 2 * sum(pairs)
            for name in TUNED:
                exponents[name] += STEP * left / (60 * minutes) * lead * signs[name]

    with ThreadPoolExecutor(matches.threads) as pool:
        list(pool.map(work, range(matches.threads)))
    tuned = shifted(dict.fromkeys(TUNED, 0), 0)
    print(
        matches.game.name, games[0], "games:", ",".join(f"{name}={getattr(tuned, name)}" for name in TUNED), flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    method = parser.add_mutually_exclusive_group(required=True)
    method.add_argument("--compare", nargs="+", metavar="NAME=VALUE,...")
    method.add_argument("--tune", action="store_true")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--base", default="", metavar="NAME=VALUE,...", help="changes for both sides")
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--network", metavar="FILE")
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="add the games to this training run")
    options = parser.parse_args()
    matches = Matches(options)
    if options.tune:
        tune(matches, options.minutes)
    else:
        compare(matches, options.compare, options.minutes)


if __name__ == "__main__":
    main()
