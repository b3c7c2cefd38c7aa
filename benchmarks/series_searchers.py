"""Play alpha-beta against the series search, with one network and equal processor time, in a game of short series.

Each search gets the nodes that its searcher has so far managed in that time, so a busy machine favours neither.
"""

import argparse
import random
import time
from typing import Any

from heterodox.adapters.match.statistics import estimate
from heterodox.engine.games.progressive import ALPHA_BETA, SERIES_SEARCH, has_short_series
from heterodox.engine.search.control import Control
from heterodox.engine.search.table import Table
from heterodox.engine.spec import EngineSpec, load_spec
from heterodox.engine.values import Limits
from heterodox.engine.worker import Worker, shipped_network
from heterodox.variants import Game, new_game
from heterodox.variants.registry import load_variant

RANDOM_TURNS = 3
MEGABYTES = 16
FIRST_NODES_PER_SECOND = 1_000_000
PAIR_RESULTS = 5


class Player:
    def __init__(self, spec: EngineSpec, seconds: float) -> None:
        self.table = Table(MEGABYTES)
        self.worker, self.budget = Worker(spec, shipped_network(spec), self.table), seconds
        self.nodes, self.seconds, self.turns = 0, 0.0, 0

    def choose(self, start: str, moves: list[str]) -> str:
        self.worker.set_position(start, moves)
        self.table.begin_search()
        speed = self.nodes / self.seconds if self.seconds else FIRST_NODES_PER_SECOND
        began = time.thread_time()
        found = self.worker.searcher.run(Limits(nodes=round(speed * self.budget)), Control(), lambda _: None)
        self.seconds += time.thread_time() - began
        self.nodes, self.turns = self.nodes + found.nodes, self.turns + 1
        return found.lines[0].turns[0]


def play_game(opening: Game[Any], white: Player, black: Player) -> int:
    """White's half points."""
    game, (start, moves) = opening.copy(), opening.history()
    while not (outcome := game.outcome()):
        moves += game.push_moves_of_turn((white if game.turn else black).choose(start, moves))
    return 1 if outcome.winner is None else 2 * outcome.winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", nargs="?", default="marseillais", help="a name or a file")
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=0.02, help="for each turn")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    variant, rng, pairs = load_variant(options.variant), random.Random(options.seed), [0] * PAIR_RESULTS
    spec = load_spec(variant)
    if not has_short_series(spec.rules):
        parser.error("its series are too long for alpha-beta")
    first, second = (Player(spec._replace(searcher=kind), options.seconds) for kind in (ALPHA_BETA, SERIES_SEARCH))
    while sum(pairs) < options.pairs:
        opening = new_game(variant)
        for _ in range(RANDOM_TURNS):
            if turn := opening.random_turn(rng):
                opening.push_turn(turn)
        if not opening.outcome():
            pairs[play_game(opening, first, second) + 2 - play_game(opening, second, first)] += 1
    score, elo = sum(result * count for result, count in enumerate(pairs)) / (4 * sum(pairs)), estimate(pairs)
    print(f"alpha-beta scores {score:.0%} in {2 * sum(pairs)} games: {elo.low:+.0f} to {elo.high:+.0f} Elo")
    for name, player in (("alpha-beta", first), ("series search", second)):
        print(f"{name}: {1000 * player.seconds / player.turns:.1f} ms and {player.nodes // player.turns} nodes a turn")


if __name__ == "__main__":
    main()
