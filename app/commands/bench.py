"""`heterodox bench`: the node count changes only when the search does, and the speed measures the machine."""

import time

from heterodox.arguments import VARIANT_HELP, Parser, variant_name
from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

_MEGABYTES = 16
_MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8"
_ENDING = "8/5pk1/1p4p1/p2r3p/P4P1P/1P2R1P1/6K1/8 b - - 0 40"
_SERIES = (
    "rnbqkbnr/ppp2ppp/4p3/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3",
    "r4bnr/pp1k1ppp/4p3/8/8/5P2/PP1K2PP/R4B1R b - - 0 6",
)

# For each game, a depth and the positions that are searched besides its start.
POSITIONS = {
    "chess": (13, (_MIDDLEGAME, _ENDING)),
    "graveyard": (
        11,
        (_MIDDLEGAME, "r1b2rk1/pp3ppp/2n1p3/8/2B5/2P2N2/P4PPP/R4RK1|8/4b3/5n2/3q4/2pP4/2N1B3/8/3Q4 w - -"),
    ),
    "fair": (4, (_MIDDLEGAME, _ENDING)),
    "progressive": (9, _SERIES),
    "scottish": (9, _SERIES),
    "italian": (9, _SERIES),
    "slide": (12, ("r4kn/pp2p1p/3p1p1/P2P3/BP2PPP/3K1NR w d8 c8n* 2 14",)),
    "flaggrid": (12, ("9/1x2o2o1/8o/9/2x1X4/5x3/o4o2x/6x2/3o5 w 7 8",)),
    "rambo": (5, ("Dj Ec b jograpL3 jograpL3 CEe,CEk,EGc,EGk,Ece,GIc,GIk - - - - 4",)),
}


def main(arguments: list[str]) -> int:
    parser = Parser("heterodox bench", "Search fixed positions of every game, and print nodes and speed.")
    parser.add_argument("--variant", type=variant_name, metavar="NAME", help=f"search only {VARIANT_HELP}")
    chosen = parser.parse_args(arguments).variant
    total_nodes, total_seconds = 0, 0.0
    for variant in [chosen] if chosen else VARIANTS:
        nodes, seconds = _search(variant)
        print(f"{variant:<12} {nodes:>10} nodes {int(nodes / seconds):>10} nps", flush=True)
        total_nodes, total_seconds = total_nodes + nodes, total_seconds + seconds
    print(f"\nNodes searched: {total_nodes}\nNodes/second: {int(total_nodes / total_seconds)}")
    return 0


def _search(variant: str) -> tuple[int, float]:
    depth, positions = POSITIONS[variant]
    engine = Engine(find_variant(variant).kernel, _MEGABYTES)
    nodes, seconds = 0, 0.0
    for position in (None, *positions):
        engine.forget()
        engine.set_position(new_game(variant, position).position(), [])
        started = time.perf_counter()
        nodes += engine.search(Limits(depth=depth), Control(), lambda _: None).nodes
        seconds += time.perf_counter() - started
    return nodes, seconds
