"""Asks the solver whether either side wins the start by force in a few turns."""

import threading
import time
from typing import Any, NamedTuple

import chess

from heterodox.protocol.selfplay import EngineSetup, LocalEngine
from heterodox.protocol.solutions import Problem
from heterodox.variants import Game, new_game

from ..turn_lists import list_turns
from .first_turns import MOST_TURNS

_MOST_TURNS = 12
_FIRST_PLAYER_SHARE = 0.7  # of the time


class ForcedWin(NamedTuple):
    side: chess.Color
    turns: int
    """The winner's."""
    is_quickest: bool
    first_turn: str = ""
    """In record notation, if the winner begins."""


class Proofs(NamedTuple):
    win: ForcedWin | None
    ruled_out: int
    """The side that begins has no win in so many turns or fewer."""


class ForcedWinTask(NamedTuple):
    setup: EngineSetup
    position: str | None
    seconds: float

    def run(self, stopped: threading.Event) -> Proofs:
        deadline, engine = time.monotonic() + self.seconds, LocalEngine(self.setup, stopped, solves=True)
        game = new_game(self.setup.spec, self.position)
        problem = Problem(_MOST_TURNS, shortest=True, move_time=_FIRST_PLAYER_SHARE * self.seconds)
        answer = engine.solve(game.position(), [], problem)
        if answer.turns is None:
            return Proofs(_second_players_win(engine, game, stopped, deadline), answer.ruled_out)
        is_quickest = answer.ruled_out == answer.turns - 1
        return Proofs(
            ForcedWin(game.turn, answer.turns, is_quickest, game.turn_notation(answer.solutions[0])), answer.ruled_out
        )


def _second_players_win(
    engine: LocalEngine, start: Game[Any], stopped: threading.Event, deadline: float
) -> ForcedWin | None:
    """Every first turn must be proved to lose."""
    turns, is_complete = list_turns(start, MOST_TURNS)
    longest = 0
    for moves in turns if is_complete else []:
        game, left = start.fork(), deadline - time.monotonic()
        game.push_turn(",".join(moves))
        outcome = game.outcome()
        if outcome and outcome.winner == (not start.turn):
            continue
        if outcome or left <= 0 or stopped.is_set():
            return None
        answer = engine.solve(start.position(), moves, Problem(_MOST_TURNS, move_time=left))
        if answer.turns is None:
            return None
        longest = max(longest, answer.turns)
    return ForcedWin(not start.turn, longest, is_quickest=False) if is_complete else None
