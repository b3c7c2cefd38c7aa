"""Measure the solver: progressive puzzles, beside Popeye if it is given, and some proofs in the other games.

Times are the processor's, so that other work on the machine matters less, and each of the solver's is the least of a
few runs.
"""

import argparse
import re
import time
from collections.abc import Callable
from pathlib import Path

from popeye import Popeye, Run

from heterodox.engine.engine import Engine
from heterodox.engine.proof.values import Answer, Problem
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

FIRST_MATES, ALL_MATES = Path("../shared/series-mates.txt"), Path("../shared/all-mates.txt")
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


def read_positions(path: Path) -> list[str]:
    """One on each line. Whatever follows `;` or `#` is a comment."""
    lines = (re.split("[;#]", line)[0].strip() for line in path.read_text(encoding="utf-8-sig").splitlines())
    return [new_game("scottish", line).position() for line in lines if line]


def measure(variant: str, positions: list[str], task: Callable[[Engine], int]) -> tuple[list[int], float]:
    """The mates that the task finds in each position, and the seconds for all."""
    mates, seconds = [], 0.0
    for position in positions:
        engine, times = engine_at(variant, position), []
        for _ in range(RUNS):
            started = time.process_time()
            found = task(engine)
            times.append(time.process_time() - started)
        mates.append(found)
        seconds += min(times)
    return mates, seconds


def find_a_mate(engine: Engine) -> int:
    return engine.search(Limits(mate=1), Control(), lambda _: None).verdict == "win"


def count_mates(engine: Engine) -> int:
    return solve(engine, Problem(1, all=True)).count or 0


def compare(title: str, runs: list[Run], mates: list[int], seconds: float) -> None:
    agreed = sum(run.mates == count for run, count in zip(runs, mates, strict=True))
    peer = sum(run.seconds for run in runs)
    print(f"  {title}: {peer:.2f} s, {peer / seconds:.0f} times as long; it agrees on {agreed} of {len(runs)}")


def first_mates(positions: list[str], popeye: Popeye | None) -> None:
    plain, better = [], []
    for position in positions if popeye else ():
        plain.append(popeye.solve(position, "maxsolutions 1"))
        better.append(min(plain[-1], popeye.solve(position, "maxsolutions 1 intelligent", plain[-1].seconds)))
    for variant in ("italian", "scottish"):
        mates, seconds = measure(variant, positions, find_a_mate)
        print(f"a first mate, {variant}: {sum(mates)} of {len(positions)} in {seconds:.3f} s", flush=True)
    if popeye:
        compare("Popeye", plain, mates, seconds)
        compare("Popeye, with `intelligent` where that is quicker", better, mates, seconds)


def all_mates(positions: list[str], popeye: Popeye | None) -> None:
    mates, seconds = measure("scottish", positions, count_mates)
    print(f"all mates, scottish: {sum(mates)} in {len(positions)} positions in {seconds:.3f} s", flush=True)
    if popeye:
        compare("Popeye", [popeye.solve(position) for position in positions], mates, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--popeye", type=Path, metavar="PROGRAM", help="Popeye's program, which its build calls py")
    parser.add_argument("--first-mates", type=Path, metavar="FILE", help="positions to find a mating series in")
    parser.add_argument("--all-mates", type=Path, metavar="FILE", help="positions to count the mating series of")
    options = parser.parse_args()
    for path in (options.popeye, options.first_mates, options.all_mates):
        if path and not path.is_file():
            parser.error(f"{path} is not a file")
    popeye = Popeye(options.popeye) if options.popeye else None
    for task, path in ((first_mates, options.first_mates or FIRST_MATES), (all_mates, options.all_mates or ALL_MATES)):
        if path.exists():
            task(read_positions(path), popeye)
        else:
            print(f"no puzzles at {path}")
    for variant, position, moves, question in PROOFS:
        engine, started = engine_at(variant, position, moves), time.process_time()
        answer = solve(engine, question)
        effort = f"{answer.nodes:,} nodes, {time.process_time() - started:.2f} s"
        print(
            f"{variant}, {position or moves or 'the start'}: {answer.verdict} in {answer.turns}, {effort}", flush=True
        )


if __name__ == "__main__":
    main()
