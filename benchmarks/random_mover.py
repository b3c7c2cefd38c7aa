"""Play the engine against a random mover in every game. Exits with 1 unless it wins them all."""

import argparse
import random
import sys
from typing import Any

from heterodox.protocol.client import Client, own_command
from heterodox.protocol.searches import SearchLimits
from heterodox.variants import VARIANTS, Game, new_game


def play(engine: Client, variant: str, seed: int, move_time: int) -> Game[Any]:
    """The engine has White when the seed is even."""
    rng, game, moves = random.Random(seed), new_game(variant), list[str]()
    engine.new_game()
    while game.outcome() is None:
        if game.turn == (seed % 2 == 0):
            engine.set_position(None, moves)
            texts = game.split_moves(engine.go(SearchLimits(move_time=move_time / 1000)).turn)
        else:
            texts = [game.move_text(rng.choice(list(game.legal_moves())))]
        for text in texts:
            game.push(game.parse_move(text))
            moves.append(text)
    return game


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--movetime", type=int, default=50)
    options = parser.parse_args()
    missed = 0
    for variant in options.variants:
        wins = 0
        with Client([*own_command(), "--variant", variant]) as engine:
            for seed in range(options.games):
                game = play(engine, variant, seed, options.movetime)
                outcome = game.outcome()
                if outcome and outcome.winner == (seed % 2 == 0):
                    wins += 1
                else:
                    print(f"  game {seed}: {outcome} at {game.position()}")
        print(f"{variant:<12} {wins} of {options.games}", flush=True)
        missed += options.games - wins
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
