"""Make progressive chess puzzles from seeded self-play, as lines of `variant ; position ; a mating series`."""

import argparse
import random
from collections.abc import Iterator
from itertools import pairwise

from heterodox.engine.engine import Engine
from heterodox.engine.proof.values import Answer, Problem
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

VARIANTS = ("scottish", "scottish", "scottish", "italian", "italian", "progressive")
SERIES = range(4, 11)
LENGTHS = range(4, 12)
PLAYING_NODES = (2_000, 4_000, 12_000)
VARIETY = 200
EASY_NODES = 300
MEGABYTES = 16

Puzzle = tuple[str, str, str]


def is_padded(series: str) -> bool:
    """Whether a piece goes out and straight back, as in an Italian mate that needs fewer moves."""
    return any(second == first[2:4] + first[:2] for first, second in pairwise(series.split(",")))


class Setter:
    def __init__(self, variant: str, nodes: int) -> None:
        self._variant, self._nodes = variant, nodes
        self._engine = Engine(find_variant(variant), MEGABYTES)

    def puzzles_of_game(self, rng: random.Random) -> Iterator[Puzzle]:
        """Whenever a series allows a mate, it is chosen again with more care."""
        game = new_game(self._variant)
        while game.number + 1 < SERIES.stop:
            position, tried = game.position(), set()
            for nodes in PLAYING_NODES:
                game = new_game(self._variant, position)
                game.push_turn(self._choose(position, nodes, rng))
                if game.outcome() or game.position() in tried:
                    continue
                tried.add(game.position())
                if game.number not in SERIES:
                    break
                answers = self._solve_near(game.position())
                for solved, answer in answers.items():
                    if answer.solutions and answer.nodes > EASY_NODES and not is_padded(answer.solutions[0]):
                        yield self._variant, solved, answer.solutions[0]
                if not answers[game.position()].solutions:
                    break
            if game.outcome():
                return

    def _choose(self, position: str, nodes: int, rng: random.Random) -> str:
        self._engine.set_position(position, [])
        limits = Limits(nodes=nodes, noise=VARIETY, seed=rng.getrandbits(60))
        return self._engine.search(limits, Control(), lambda _: None).lines[0].turns[0]

    def _solve_near(self, position: str) -> dict[str, Answer]:
        """With its own series, and with shorter or longer ones as far as the shortest that mates, which is hardest."""
        fields, number = position.rsplit(" ", 1)
        length, answers = int(number), {}
        while length in LENGTHS and (position := f"{fields} {length}") not in answers:
            self._engine.set_position(position, [])
            answer = answers[position] = self._engine.solve(Problem(1, nodes=self._nodes), Control(), lambda _: None)
            length = answer.solutions[0].count(",") if answer.solutions else length + 1
        return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=12_000, help="for each look for a mate")
    options = parser.parse_args()
    setters = {variant: Setter(variant, options.nodes) for variant in VARIANTS}
    for seed in range(options.first_seed, options.first_seed + options.games):
        rng = random.Random(seed)
        for puzzle in setters[rng.choice(VARIANTS)].puzzles_of_game(rng):
            print(" ; ".join(puzzle), flush=True)


if __name__ == "__main__":
    main()
