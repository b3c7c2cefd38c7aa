"""Make progressive chess puzzles from seeded self-play, as lines of `variant ; position ; a mating series`."""

import argparse
import random
from collections.abc import Iterator

from heterodox.engine.engine import Engine
from heterodox.engine.proof.values import Problem
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

VARIANTS = ("scottish", "scottish", "italian", "progressive")
SERIES = range(5, 12)
PLAYING_NODES = (2_000, 6_000, 20_000, 60_000)
VARIETY = 150
SOLVING_NODES = 400_000
EASY_NODES = 600
MEGABYTES = 16


def puzzles_of_game(seed: int, engines: dict[str, Engine]) -> Iterator[tuple[str, str, str]]:
    """Whenever a series allows a mate, that is a puzzle, and the series is chosen again with more care."""
    rng = random.Random(seed)
    variant = rng.choice(VARIANTS)
    game, engine = new_game(variant), engines[variant]
    engine.forget()
    while game.number + 1 < SERIES.stop and not game.outcome():
        position, tried = game.position(), set()
        for nodes in PLAYING_NODES:
            engine.set_position(position, [])
            limits = Limits(nodes=nodes, noise=VARIETY, seed=rng.getrandbits(60))
            game = new_game(variant, position)
            game.push_turn(engine.search(limits, Control(), lambda _: None).lines[0].turns[0])
            if game.outcome() or game.position() in tried:
                continue
            tried.add(game.position())
            engine.set_position(game.position(), [])
            answer = engine.solve(Problem(1, nodes=SOLVING_NODES), Control(), lambda _: None)
            if not answer.solutions:
                break
            if game.number in SERIES and answer.nodes > EASY_NODES:
                yield variant, game.position(), answer.solutions[0]
        else:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    engines = {variant: Engine(find_variant(variant), MEGABYTES) for variant in VARIANTS}
    for seed in range(options.first_seed, options.first_seed + options.games):
        for puzzle in puzzles_of_game(seed, engines):
            print(" ; ".join(puzzle), flush=True)


if __name__ == "__main__":
    main()
