"""Write a file of level openings for graveyard chess. An existing file is extended.

Nearly every random opening of this game favours one side. The match runner gives up after 100 attempts, so many of
its pairs are decided before they begin. This script never gives up, and takes 10 to 20 seconds for an opening.
"""

import argparse
import random
from pathlib import Path

from heterodox.adapters.match.openings.level import Opening, level_opening
from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.protocol.searches import Score, SearchLimits
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

VARIANT = "graveyard"
TABLE_MEGABYTES = 2
NODES = 150_000
LARGEST_LEAD = 150


class Judge:
    """It searches in this process, since most openings are dismissed sooner than a daemon could be asked."""

    def __init__(self) -> None:
        self._engine = Engine(find_variant(VARIANT), TABLE_MEGABYTES)

    def score(self, opening: Opening, limits: SearchLimits) -> Score:
        """A mate is simply a very large lead."""
        self._engine.forget()
        self._engine.set_position(*opening)
        result = self._engine.search(Limits(nodes=limits.nodes or NODES), Control(), lambda _progress: None)
        return Score("cp", result.lines[0].score)

    def is_level(self, opening: Opening) -> bool:
        """Exactly 0 is nearly always a forced draw."""
        return 0 < abs(self.score(opening, SearchLimits(nodes=NODES)).value) <= LARGEST_LEAD


def level_position(index: int, judge: Judge) -> str:
    game, rng = new_game(VARIANT), random.Random(f"level {index}")
    opening = None
    while opening is None or not judge.is_level(opening):
        opening = level_opening(game, rng, judge.score)
    for move in opening.moves:
        game.push(game.parse_move(move))
    return game.position()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    judge = Judge()
    with options.file.open("a+") as file:
        file.seek(0)
        for index in range(len(file.readlines()), options.count):
            print(level_position(index, judge), file=file, flush=True)


if __name__ == "__main__":
    main()
