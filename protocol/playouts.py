"""Random games at the speed of the compiled rules. Like the session, this hands a `Game` to its kernel."""

import itertools
import random
from dataclasses import dataclass
from typing import Any

from heterodox.engine.playout import RandomPlayer
from heterodox.engine.worker import load_kernel
from heterodox.variants import Game


@dataclass(frozen=True)
class Playout:
    turns: tuple[str, ...]
    """Move strings, for `Game.push_turn`."""
    result: str
    """`1-0`, `0-1`, `1/2-1/2`, or `*` if the game isn't over."""


def random_playout(game: Game[Any], rng: random.Random | None = None, *, turns: int | None = None) -> Playout:
    """Play on from this position to the game's end, or for at most `turns` turns. `game` doesn't change.

    Every move is drawn uniformly from `legal_moves`. The same state of `rng` gives the same playout.
    """
    if turns is not None and turns < 0:
        raise ValueError(f"turns can't be negative, as {turns} is")
    game.check_limits()
    kernel = load_kernel(game.spec)
    start, moves = game.history()
    kernel.load(start)
    for move in moves:
        kernel.play(move)
    player = RandomPlayer(kernel, (rng or random).getrandbits(64))
    played = tuple(itertools.islice(iter(player.play_turn, None), turns))
    return Playout(played, kernel.result())
