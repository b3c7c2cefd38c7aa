"""Measure random playouts in every game, against python-chess's own in chess. Exits with 1 if a game is too slow."""

import argparse
import random
import sys
import time
from collections.abc import Callable
from functools import partial

import chess

from heterodox.playouts import random_playout
from heterodox.variants import VARIANTS, new_game

TARGET = 2000  # moves a second


def python_chess_playout(rng: random.Random) -> int:
    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return len(board.move_stack)


def own_playout(variant: str, rng: random.Random) -> int:
    game = new_game(variant)
    return sum(len(game.split_moves(turn)) for turn in random_playout(game, rng).turns)


def measure(playout: Callable[[random.Random], int], seconds: float) -> tuple[float, float]:
    """Moves for each second of processor time, and for each playout."""
    rng, lengths, start = random.Random(0), [], time.process_time()
    while (spent := time.process_time() - start) < seconds:
        lengths.append(playout(rng))
    return sum(lengths) / spent, sum(lengths) / len(lengths)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--seconds", type=float, default=2)
    options = parser.parse_args()
    peer, _ = measure(python_chess_playout, options.seconds)
    print(f"{'python-chess':<12} {peer:>9,.0f} moves a second")
    speeds = []
    for variant in options.variants:
        speed, length = measure(partial(own_playout, variant), options.seconds)
        print(f"{variant:<12} {speed:>9,.0f} moves a second, ratio {speed / peer:5.1f}, {length:,.0f} moves a game")
        speeds.append(speed)
    return 1 if min(speeds) < TARGET else 0


if __name__ == "__main__":
    sys.exit(main())
