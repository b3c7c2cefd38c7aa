"""Check that Rambo Walls' pruned search wins the late positions that the unpruned one proves won.

The positions come from the ends of seeded games between weak players. `go mate`, which tries every action of both
sides, says which of them are won, and afterwards whether the ordinary search's move keeps the win.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import count

from heterodox.protocol.client import Client, own_command
from heterodox.protocol.searches import SearchLimits
from heterodox.variants import new_game

LONGEST_WIN = 3
PROOF_NODES = 3_000_000
CHECK_NODES = 100_000_000


def late_positions(engine: Client, seed: int) -> list[str]:
    """Where the winner of a game stood three turns and two turns before its end."""
    game, positions = new_game("rambo"), []
    for option, value in (("Variety", 100), ("Seed", seed)):
        engine.set_option(option, value)
    engine.new_game()
    while not game.outcome():
        positions.append(game.position())
        engine.set_position(positions[-1], [])
        game.push_turn(engine.go(SearchLimits(nodes=2000)).turn)
    engine.set_option("Variety", 0)
    return [positions[-5], positions[-3]]


def turns_to_win(engine: Client, position: str, nodes: int, moves: tuple[str, ...] = ()) -> int | None:
    engine.set_position(position, [])
    score = engine.go(SearchLimits(mate=LONGEST_WIN, nodes=nodes, moves=moves)).score
    return score.value if score and score.kind == "mate" and score.value > 0 else None


def won_positions(engine: Client, wanted: int) -> Iterator[tuple[str, int]]:
    """Half are won in two turns, and half in three."""
    missing = {2: wanted // 2, 3: wanted - wanted // 2}
    for seed in count(1):
        for position in late_positions(engine, seed)[: 2 if missing[2] else 1]:
            turns = turns_to_win(engine, position, PROOF_NODES)
            if turns and missing.get(turns):
                missing[turns] -= 1
                yield position, turns
        if not any(missing.values()):
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=50)
    options = parser.parse_args()
    won, slowest = 0, 0.0
    with Client([*own_command(), "--variant", "rambo"], patience=600) as engine:
        for position, turns in won_positions(engine, options.positions):
            engine.new_game()
            engine.set_position(position, [])
            engine.synchronize()
            started = time.perf_counter()
            move = engine.go(SearchLimits(move_time=1)).turn
            slowest = max(slowest, time.perf_counter() - started)
            if turns_to_win(engine, position, CHECK_NODES, (move,)):
                won += 1
            else:
                print(f"{move} is not proved to keep the win in {turns}: {position}", flush=True)
    print(f"a winning move in {won} of {options.positions} positions; the longest search took {slowest:.2f} s")


if __name__ == "__main__":
    main()
