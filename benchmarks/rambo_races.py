"""Check that Rambo Walls' pruned search wins the late positions that the solver proves won.

The positions come from the ends of seeded games between weak players. `go mate`, which tries every action of both
sides, says which of them are won, and afterwards whether the ordinary search's move wins as soon.
"""

import argparse
import itertools
from collections.abc import Iterator

from heterodox.protocol.client import Client, own_command
from heterodox.protocol.searches import SearchLimits
from heterodox.variants import new_game

PLAYING_NODES = 1_000
SEARCH_NODES = 200_000
PROOF_NODES = 3_000_000
CHECK_NODES = 100_000_000


def positions_of_a_game(engine: Client, seed: int) -> list[str]:
    game, positions = new_game("rambo"), []
    for option, value in (("Variety", 300), ("Seed", seed)):
        engine.set_option(option, value)
    engine.new_game()
    while not game.outcome():
        positions.append(game.position())
        engine.set_position(positions[-1], [])
        game.push_turn(engine.go(SearchLimits(nodes=PLAYING_NODES)).turn)
    engine.set_option("Variety", 0)
    return positions


def is_won_in(engine: Client, position: str, turns: int, nodes: int, moves: tuple[str, ...] = ()) -> bool:
    engine.set_position(position, [])
    score = engine.go(SearchLimits(mate=turns, nodes=nodes, moves=moves)).score
    return score is not None and (score.kind, score.value) == ("mate", turns)


def won_positions(engine: Client, turns: int) -> Iterator[str]:
    """The last few of each game are tried, so that wins which the players missed are among them."""
    seen = set()
    for seed in itertools.count(1):
        for position in positions_of_a_game(engine, seed)[-2 * turns - 2 : -2 * turns + 2]:
            if position not in seen and is_won_in(engine, position, turns, PROOF_NODES):
                seen.add(position)
                yield position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--turns", type=int, choices=(2, 3), default=2, help="of each win")
    options = parser.parse_args()
    won = 0
    with Client([*own_command(), "--variant", "rambo"], patience=600) as engine:
        for position in itertools.islice(won_positions(engine, options.turns), options.positions):
            engine.new_game()
            engine.set_position(position, [])
            move = engine.go(SearchLimits(nodes=SEARCH_NODES, depth=2 * options.turns)).turn
            if is_won_in(engine, position, options.turns, CHECK_NODES, (move,)):
                won += 1
            else:
                print(f"{move} is not proved to win in {options.turns}: {position}", flush=True)
    print(f"a win in {options.turns} in {won} of {options.positions} positions")


if __name__ == "__main__":
    main()
