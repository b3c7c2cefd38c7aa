"""Openings of a few random turns, after which neither side is ahead."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from heterodox.protocol.searches import Score, SearchLimits
from heterodox.variants import Game

# Enough turns that two openings of a match are seldom the same, by what a turn consists of.
_RANDOM_TURNS = {"move": 6, "together": 3, "series": 3, "parts": 2}
_ATTEMPTS = 100
_LEVEL = 150  # centipawns
_USUAL_NODES = 30_000
# The nodes of each search that an opening must pass, and the largest lead that it may show.
_USUAL_TESTS = ((_USUAL_NODES, _LEVEL),)
# Where level openings are rare, a glance dismisses most, and many of the rest only seem level to a short search.
_STRICT_TESTS = ((3_000, 500), (30_000, 250), (150_000, _LEVEL))
_USUAL_ATTEMPTS = 2


class Opening(NamedTuple):
    start: str
    moves: tuple[str, ...] = ()


Judge = Callable[[Opening, SearchLimits], Score | None]


def level_opening(start: Game[Any], rng: random.Random, judge: Judge, turns: int | None = None) -> Opening | None:
    """Random turns after which `judge` finds neither side ahead, or else the attempt that came nearest to that.

    None if no attempt lasts that long.
    """
    failures: list[tuple[int, float, Opening]] = []
    for attempt in range(_ATTEMPTS):
        opening = _random_opening(start, rng, turns_for(start, turns))
        if opening is None:
            continue
        tests = _USUAL_TESTS if attempt < _USUAL_ATTEMPTS else _STRICT_TESTS
        for nodes, largest_lead in tests if opening.moves else ():
            lead = _lead(judge(opening, SearchLimits(nodes=nodes)))
            if lead > largest_lead:
                failures.append((-nodes, lead, opening))
                break
        else:
            return opening
    return min(failures)[-1] if failures else None


def turns_for(start: Game[Any], wanted: int | None) -> int:
    return _RANDOM_TURNS[start.spec.turn.kind] if wanted is None else wanted


def _lead(score: Score | None) -> float:
    """Exactly 0 is nearly always a forced draw, which decides a game as a mate does."""
    return abs(score.value) if score and score.kind == "cp" and score.value else float("inf")


def _random_opening(start: Game[Any], rng: random.Random, turns: int) -> Opening | None:
    game, moves = start.fork(), list[str]()
    for _ in range(turns):
        if turn := game.choose_turn(lambda position: _random_move(position, rng)):
            moves += game.push_moves_of_turn(turn)
        if game.outcome():
            return None
    return Opening(start.position(), tuple(moves))


def _random_move(game: Game[Any], rng: random.Random) -> Any:
    """Unlike `Game.random_move`, it depends on no order of the rules' own, so a seed keeps its openings."""
    if game.outcome():
        return None
    parts: list[str] = []
    while part := rng.choice(sorted(game.next_parts(parts))):
        parts.append(part)
    return game.parse_move(",".join(parts))


def extended_opening(start: Game[Any], rng: random.Random, judge: Judge, turns: int) -> Opening | None:
    """A level position is kept level. In any other, the most level turns would throw the lead away."""
    if _lead(judge(Opening(start.position()), SearchLimits(nodes=_USUAL_NODES))) <= _LEVEL:
        return level_opening(start, rng, judge, turns)
    attempts = (_random_opening(start, rng, turns) for _ in range(_ATTEMPTS))
    return next(filter(None, attempts), None)
