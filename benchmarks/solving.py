"""Measure the solver: progressive puzzles against Popeye's listed times, and some proofs in the other games.

Times are the processor's, so that other work on the machine matters less, and each is the least of a few runs.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from heterodox.engine.engine import Engine
from heterodox.engine.proof.values import Answer, Problem
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

RUNS = 3
MEGABYTES = 512
PROOFS = (
    ("graveyard", None, "", Problem(5, shortest=True)),
    ("progressive", None, "g1f3 a7a5,h7h5 e2e4,f3g5,g5f7 d7d5,d8d7,d7g4,g4d1 e1d1", Problem(2)),
    ("chess", "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11", "", Problem(12)),
    ("scottish", "8/8/8/4k3/8/8/8/KQ6 w - - 0 9", "", Problem(4)),
)


def engine_at(variant: str, position: str | None, moves: str = "") -> Engine:
    engine, game = Engine(find_variant(variant), MEGABYTES), new_game(variant, position)
    for turn in moves.split():
        game.push_turn(turn)
    engine.set_position(game.position(), [])
    return engine


def solve(engine: Engine, question: Problem) -> Answer:
    return engine.solve(question, Control(), lambda _: None)


def compare(title: str, variant: str, path: Path, is_solved: Callable[[Engine, list[str]], bool]) -> None:
    """Each line of the file has fields between semicolons: the position first, and the peer's seconds last."""
    rows = [line.split(";") for line in path.read_text().splitlines() if line and not line.startswith("#")]
    solved, seconds = 0, 0.0
    for row in rows:
        engine, times, results = engine_at(variant, row[0]), [], []
        for _ in range(RUNS):
            started = time.process_time()
            results.append(is_solved(engine, row))
            times.append(time.process_time() - started)
        solved, seconds = solved + all(results), seconds + min(times)
    ratio = sum(float(row[-1]) for row in rows) / seconds
    print(f"{title}, {variant}: {solved} of {len(rows)} in {seconds:.3f} s, {ratio:.0f} times the listed speed")


def finds_a_mate(engine: Engine, row: list[str]) -> bool:
    return engine.search(Limits(mate=1), Control(), lambda _: None).verdict == "win"


def counts_every_mate(engine: Engine, row: list[str]) -> bool:
    return solve(engine, Problem(1, all=True)).count == int(row[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-mates", type=Path, default=Path("../shared/series-mates.txt"))
    parser.add_argument("--all-mates", type=Path, default=Path("../shared/all-mates.txt"))
    options = parser.parse_args()
    for variant in ("scottish", "italian") if options.first_mates.exists() else ():
        compare("a first mate", variant, options.first_mates, finds_a_mate)
    if options.all_mates.exists():
        compare("all solutions", "scottish", options.all_mates, counts_every_mate)
    for variant, position, moves, question in PROOFS:
        engine, started = engine_at(variant, position, moves), time.process_time()
        answer = solve(engine, question)
        effort = f"{answer.nodes:,} nodes, {time.process_time() - started:.2f} s"
        print(
            f"{variant}, {position or moves or 'the start'}: {answer.verdict} in {answer.turns}, {effort}", flush=True
        )


if __name__ == "__main__":
    main()
