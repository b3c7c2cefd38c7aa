"""Test changes to the search's parameters, many at once, by matches at fixed nodes in compiled code.

Each pair of games gives every change to one side or the other, at random. So all games count for every change, and a
least-squares fit tells their effects apart. `A/B` compares two changes with each other.
"""

import argparse
import ast
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from heterodox.adapters.match.statistics import Z_95
from heterodox.engine.evaluation.network import read_network
from heterodox.engine.spec import load_spec
from heterodox.engine.worker import shipped_network
from heterodox.training.play import SearchConfig, Task, play
from heterodox.variants.registry import load_variant

ELO_PER_HALF_POINT = 400 / np.log(10)  # of a pair, near an even score


class Pair(NamedTuple):
    signs: dict[str, int]
    """For each change, 1 if the first player had it, and -1 if the second did."""
    lead: int
    """The first player's half points, less the two of an even result."""
    seconds: float


def changes(text: str) -> dict[str, Any]:
    return {name: ast.literal_eval(value) for name, value in (pair.split("=") for pair in text.split(",") if pair)}


def with_changes(player: SearchConfig, signs: dict[str, int], sign: int) -> SearchConfig:
    parameters = dict(player.parameters or {})
    for trial, its_sign in signs.items():
        changed, _, other = trial.partition("/")
        parameters |= changes(changed if its_sign == sign else other)
    return player._replace(parameters=parameters)


def play_pairs(options: argparse.Namespace) -> list[Pair]:
    game = load_variant(options.variant)
    spec = load_spec(game)
    network = read_network(options.network) if options.network else shipped_network(spec)
    player = SearchConfig(network, options.nodes, changes(options.base))
    pairs, began = list[Pair](), time.process_time()

    def work(_: int) -> None:
        while time.process_time() - began < 60 * options.minutes:
            signs = {trial: random.choice((-1, 1)) for trial in options.changes}
            players = with_changes(player, signs, 1), with_changes(player, signs, -1)
            played = play(Task(game, *players, 0, random.getrandbits(64), is_thorough=True))
            pair = Pair(signs, sum(played.results.values()) - 2, played.shard.seconds)
            pairs.append(pair)
            if options.log:
                with options.log.open("a") as log:
                    print(json.dumps(pair), file=log)

    with ThreadPoolExecutor(options.concurrency) as pool:
        list(pool.map(work, range(options.concurrency)))
    return pairs


def report(pairs: list[Pair]) -> None:
    trials = list(dict.fromkeys(trial for pair in pairs for trial in pair.signs))
    signs = np.array([[pair.signs.get(trial, 0) for trial in trials] for pair in pairs])
    leads = np.array([pair.lead for pair in pairs])
    effects = np.linalg.lstsq(signs, leads)[0]
    variance = np.sum((leads - signs @ effects) ** 2) / max(len(pairs) - len(trials), 1)
    errors = np.sqrt(variance * np.diag(np.linalg.pinv(signs.T @ signs)))
    print(f"{2 * len(pairs)} games in {sum(pair.seconds for pair in pairs) / 3600:.2f} core-hours")
    for trial, effect, error in zip(trials, effects, errors, strict=True):
        print(f"{ELO_PER_HALF_POINT * effect:+5.0f} +- {ELO_PER_HALF_POINT * Z_95 * error:<3.0f} {trial}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("changes", nargs="*", metavar="NAME=VALUE,...", help="no two may change one parameter")
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--base", default="", metavar="NAME=VALUE,...", help="changes for both sides")
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--network", metavar="FILE")
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--log", type=Path, metavar="FILE", help="add each pair to it, and report on all that it has")
    options = parser.parse_args()
    pairs = play_pairs(options)
    if options.log:
        pairs = [Pair(*json.loads(line)) for line in options.log.read_text().splitlines()]
    report(pairs)


if __name__ == "__main__":
    main()
