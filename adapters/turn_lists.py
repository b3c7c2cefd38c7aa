"""Lists the whole turns of a position by the rules."""

import itertools
from collections.abc import Iterator
from typing import Any

from heterodox.variants import Game

_MOVE_ORDERS_PER_TURN = 10


def list_turns(game: Game[Any], most: int) -> tuple[list[tuple[str, ...]], bool]:
    """The moves of one turn for each position that a turn can reach, up to `most`, and whether that is all."""
    turns: dict[str, tuple[str, ...]] = {}
    most_orders = _MOVE_ORDERS_PER_TURN * most
    orders = _move_orders(game.fork(), most_orders + 1)
    for position, moves in itertools.islice(orders, most_orders):
        turns.setdefault(position, moves)
        if len(turns) == most:
            break
    return list(turns.values()), next(orders, None) is None


def _move_orders(game: Game[Any], wanted: int) -> Iterator[tuple[str, tuple[str, ...]]]:
    """All of them, or at least so many as are `wanted`. Without recursion, since a series may have a thousand moves."""
    mover, made = game.turn, list[str]()
    untried = [list(itertools.islice(game.legal_moves(), wanted))]
    while untried:
        if untried[-1]:
            move = untried[-1].pop(0)
            made.append(game.move_text(move))
            game.push(move)
            if game.turn == mover and not game.outcome():
                untried.append(list(itertools.islice(game.legal_moves(), wanted)))
                continue
            yield game.position(), tuple(made)
        else:
            untried.pop()
        if made:
            made.pop()
            game.pop()
