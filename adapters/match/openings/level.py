"""Openings of a few random turns, after which neither side is ahead."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from heterodox.protocol.searches import Score, SearchLimits
from heterodox.variants import Game

# Enough turns that two openings of a match are seldom the same, by what a turn consists of.
_RANDOM_TURNS = {"move": 6, "together": 3, "parts": 2}
_LONGEST_RANDOM_SERIES = 50  # a longer one leaves little of the game, and a hundred attempts take minutes
_ATTEMPTS = 100
LEVEL = 150  # centipawns
_USUAL_NODES = 30_000
# The nodes of each search that an opening must pass, and the largest lead that it may show.
_USUAL_TESTS = ((_USUAL_NODES, LEVEL),)
# Where level openings are rare, a glance dismisses most, and many of the rest only seem level to a short search.
_STRICT_TESTS = ((3_000, 500), (30_000, 250), (150_000, LEVEL))
_USUAL_ATTEMPTS = 2
# A score of exactly 0 is nearly always a forced draw, which decides a game too. But a game that has no network yet
# has no other scores, so that counts as better than a forced win.
_DRAWN, _WON = 1e9, float("inf")


class Opening(NamedTuple):
    start: str
    moves: tuple[str, ...] = ()


Judge = Callable[[Opening, SearchLimits], Score | None]


def level_opening(start: Game[Any], rng: random.Random, judge: Judge, turns: int | None = None) -> Opening | None:
    """Random turns after which `judge` finds neither side ahead, or else the attempt that came nearest to that.

    None if no attempt lasts for `turns`. Without `turns`, a game that is soon decided gets fewer than usual, or none.
    """
    if turns is not None:
        found = _best_attempt(start, rng, judge, turns)
        return found.opening if found else None
    longest = None
    for fewer in range(usual_turns(start), 0, -1):
        found = _best_attempt(start, rng, judge, fewer)
        if found and not found.is_won:
            return found.opening
        longest = longest or found
    return longest.opening if longest else Opening(start.position())


class _Attempt(NamedTuple):
    opening: Opening
    nodes: int = 0
    """Of the search that found it uneven."""
    lead: float = 0

    @property
    def is_won(self) -> bool:
        return self.lead == _WON


def _best_attempt(start: Game[Any], rng: random.Random, judge: Judge, turns: int) -> _Attempt | None:
    failures = []
    for attempt in range(_ATTEMPTS):
        opening = _random_opening(start, rng, turns)
        if opening is None:
            continue
        tests = _USUAL_TESTS if attempt < _USUAL_ATTEMPTS else _STRICT_TESTS
        for nodes, largest_lead in tests if opening.moves else ():
            lead = _lead(judge(opening, SearchLimits(nodes=nodes)))
            if lead > largest_lead:
                failures.append(_Attempt(opening, nodes, lead))
                break
        else:
            return _Attempt(opening)
    return min(failures, key=lambda failure: (failure.is_won, -failure.nodes, failure.lead), default=None)


def usual_turns(start: Game[Any]) -> int:
    """A variant file sets the lengths of the series, so those are counted until they hold enough moves."""
    if start.series() is None:
        return _RANDOM_TURNS[start.spec.turn.kind]
    game, rng, turns, moves = start.fork(), random.Random(0), 0, 0
    while moves < _RANDOM_TURNS["move"] and (series := game.series()):
        made, length = series
        if length > _LONGEST_RANDOM_SERIES:
            break
        turns, moves = turns + 1, moves + max(1, length - made)
        if turn := game.random_turn(rng):
            game.push_turn(turn)
    return turns


def _lead(score: Score | None) -> float:
    if score is None or score.kind == "mate":
        return _WON
    return abs(score.value) or _DRAWN


def _random_opening(start: Game[Any], rng: random.Random, turns: int) -> Opening | None:
    game, moves = start.fork(), list[str]()
    for _ in range(turns):
        if turn := game.choose_turn(lambda position: _random_move(position, rng)):
            moves += game.push_moves_of_turn(turn)
        if game.outcome() or not game.is_within_limits():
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
    if _lead(judge(Opening(start.position()), SearchLimits(nodes=_USUAL_NODES))) <= LEVEL:
        return level_opening(start, rng, judge, turns)
    attempts = (_random_opening(start, rng, turns) for _ in range(_ATTEMPTS))
    return next(filter(None, attempts), None)
