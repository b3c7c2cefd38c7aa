"""`heterodox bench`: the node count changes only when the search does, and the speed measures the machine."""

import random
import time
from collections.abc import Iterator

from heterodox.arguments import VARIANT_HELP, Parser
from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits, Progress
from heterodox.variants import new_game
from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.spec import GameSpec

_MEGABYTES = 16
_RANDOM_MOVES = (0, 3, 6, 9)
_LEAST_NODES = 100_000


def main(arguments: list[str]) -> int:
    parser = Parser("heterodox bench", "Search fixed positions of every game, and print nodes and speed.")
    parser.add_variant(f"search only {VARIANT_HELP}")
    chosen = parser.parse_args(arguments).variant
    total_nodes, total_seconds = 0, 0.0
    for variant in [chosen] if chosen else BUILT_IN:
        nodes, seconds = _search(variant)
        print(f"{variant.name:<12} {nodes:>10} nodes {int(nodes / seconds):>10} nps", flush=True)
        total_nodes, total_seconds = total_nodes + nodes, total_seconds + seconds
    print(f"\nNodes searched: {total_nodes}\nNodes/second: {int(total_nodes / total_seconds)}")
    return 0


def _positions(variant: GameSpec) -> Iterator[str]:
    """The start, and where some random moves lead from it. Python keeps `random()` the same in every version."""
    game, rng = new_game(variant), random.Random(1)
    for made in range(max(_RANDOM_MOVES) + 1):
        if game.outcome():
            return
        if made in _RANDOM_MOVES:
            yield game.position()
        parts: list[str] = []
        while (choices := sorted(game.next_parts(parts))) and (part := choices[int(rng.random() * len(choices))]):
            parts.append(part)
        game.push(game.parse_move(",".join(parts)))


def _search(variant: GameSpec) -> tuple[int, float]:
    engine = Engine(variant, _MEGABYTES)
    nodes, seconds = 0, 0.0
    for position in _positions(variant):
        engine.forget()
        engine.set_position(position, [])
        started = time.perf_counter()
        nodes += _deepen(engine)
        seconds += time.perf_counter() - started
    return nodes, seconds


def _deepen(engine: Engine) -> int:
    """Stop after the first depth that takes enough nodes, since one depth would not suit all games."""
    control = Control()

    def on_progress(progress: Progress) -> None:
        if progress.nodes >= _LEAST_NODES:
            control.stop()

    return engine.search(Limits(), control, on_progress).nodes
