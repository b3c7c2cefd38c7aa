"""Plays games from the true start. They differ because the players vary their first turns and their effort."""

import random
import threading
import time
from typing import Any, NamedTuple

import chess

from heterodox.protocol.selfplay import EngineSetup, LocalEngine
from heterodox.variants import Game, new_game

LONGEST_GAME = 400
"""In turns of either side. A game that lasts longer counts as a draw."""
CUT_OFF = "cut off"

_VARIED_TURNS = 10
_VARIETY = 40  # centipawns, which is about 4 points in 100
_NODES_SPREAD = 0.25  # a turn gets up to so much more or less than its nodes
_TURNS_PER_COUNT = 8  # listing the legal moves can take longer than a short search


class PlayedGame(NamedTuple):
    start: str
    turns: tuple[str, ...]
    white_half_points: int
    reason: str
    """As in `Outcome`, or `CUT_OFF`."""
    legal_moves: tuple[int, ...]
    """How many there were, at the start of some of its turns."""
    moves: int


class GamesTask(NamedTuple):
    setup: EngineSetup
    position: str | None
    nodes: int
    opponent_nodes: int
    """If they differ from `nodes`, the games come in pairs, and `nodes` has White in the first of each."""
    seconds: float
    """No game starts after this."""
    time_left: float
    """A game that is still going on then is dropped."""
    seed: int

    def run(self, stopped: threading.Event) -> list[PlayedGame]:
        began, rng = time.monotonic(), random.Random(self.seed)
        engines = [LocalEngine(self.setup, stopped) for _ in chess.COLORS]
        sides = [(self.opponent_nodes, self.nodes), (self.nodes, self.opponent_nodes)]
        games: list[PlayedGame] = []
        while not games or time.monotonic() < began + self.seconds:
            start = self.position or self.setup.spec.random_start(rng)
            played = []
            for nodes in dict.fromkeys(sides):
                game = _play(new_game(self.setup.spec, start), engines, nodes, rng, stopped, began + self.time_left)
                if game is None:
                    return games
                played.append(game)
            games += played
        return games


def _play(
    game: Game[Any],
    engines: list[LocalEngine],
    nodes: tuple[int, int],
    rng: random.Random,
    stopped: threading.Event,
    deadline: float,
) -> PlayedGame | None:
    """`engines` and `nodes` are Black's and then White's."""
    start, turns, moves, legal_moves = game.position(), list[str](), list[str](), list[int]()
    for engine in engines:
        engine.forget()
    while not (outcome := game.outcome()) and len(turns) < LONGEST_GAME and game.is_within_limits():
        if rng.randrange(_TURNS_PER_COUNT) == 0:
            legal_moves.append(sum(1 for _ in game.legal_moves()))
        effort = round(nodes[game.turn] * rng.uniform(1 - _NODES_SPREAD, 1 + _NODES_SPREAD))
        variety = _VARIETY if len(turns) < _VARIED_TURNS else 0
        turn, _ = engines[game.turn].search(start, moves, effort, variety, rng.getrandbits(64))
        if stopped.is_set() or time.monotonic() > deadline:
            return None
        played = game.push_moves_of_turn(turn, until_over=True)
        moves += played
        turns.append(",".join(played))
    half_points = 1 if outcome is None or outcome.winner is None else 2 * outcome.winner
    reason = outcome.reason if outcome else CUT_OFF
    return PlayedGame(start, tuple(turns), half_points, reason, tuple(legal_moves), len(moves))
