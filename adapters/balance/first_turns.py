"""Finds the most even first turns, which are what the first player would choose under a pie rule."""

import threading
import time
from typing import Any, NamedTuple

from heterodox.protocol.scores import Score
from heterodox.protocol.selfplay import EngineSetup, LocalEngine
from heterodox.variants import Game, new_game

from ..turn_lists import list_turns

MOST_TURNS = 2000
"""Of a position with more, only so many are looked at."""
SHOWN = 5

_FIRST_NODES = 500
_GROWTH = 3  # each round has so many times the nodes, for half of the turns


class FirstTurn(NamedTuple):
    turn: str
    notation: str
    white_score: float
    """As the search expects it."""
    nodes: int


class EvenTurns(NamedTuple):
    turns: list[FirstTurn]
    """The most even first."""
    looked_at: int
    is_complete: bool
    """Whether those were all that there are."""


class FirstTurnsTask(NamedTuple):
    setup: EngineSetup
    position: str | None
    seconds: float

    def run(self, stopped: threading.Event) -> EvenTurns:
        """By successive halving. The answer is that of the last round that ends in time."""
        deadline, engine = time.monotonic() + self.seconds, LocalEngine(self.setup, stopped)
        game = new_game(self.setup.spec, self.position)
        turns, is_complete = list_turns(game, MOST_TURNS)
        found, nodes = EvenTurns([], 0, False), _FIRST_NODES
        while True:
            scores: dict[tuple[str, ...], float] = {}
            for moves in turns:
                if stopped.is_set() or time.monotonic() > deadline:
                    break
                scores[moves] = _white_score(engine, game, moves, nodes)
            is_cut_short = len(scores) < len(turns)
            if is_cut_short and found.turns:
                return found
            turns = sorted(scores, key=lambda moves: abs(scores[moves] - 0.5))
            texts = {moves: ",".join(moves) for moves in turns[:SHOWN]}
            used = min(nodes, engine.most_nodes)
            shown = [FirstTurn(text, game.turn_notation(text), scores[moves], used) for moves, text in texts.items()]
            if found.turns:
                found = found._replace(turns=shown)
            else:
                found = EvenTurns(shown, len(scores), is_complete and not is_cut_short)
            if is_cut_short or used < nodes or all(score in (0, 1) for score in scores.values()):
                return found
            turns, nodes = turns[: max(len(turns) // 2, 2 * SHOWN)], nodes * _GROWTH


def _white_score(engine: LocalEngine, start: Game[Any], moves: tuple[str, ...], nodes: int) -> float:
    game = start.fork()
    game.push_turn(",".join(moves))
    if outcome := game.outcome():
        return 0.5 if outcome.winner is None else float(outcome.winner)
    score: Score = engine.search(start.position(), moves, nodes)[1]
    return score.expectation if game.turn else 1 - score.expectation
