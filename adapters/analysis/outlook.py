"""What a position is worth, by the engine's search and by its solver."""

from typing import Any, NamedTuple

import chess

from heterodox.protocol.errors import EngineFault
from heterodox.protocol.scores import Score
from heterodox.protocol.scripting import Engine, Line
from heterodox.variants import Game

REMEMBERED_MOVES = 100
"""The clocks keep all but the rarest repetitions nearer. With no bound, a long game would take quadratic time."""

_USUAL_NODES_PER_SECOND = 1_000_000
_SOLVER_NODES_PER_NODE = 4  # in the same time
# Most wins in one are found or ruled out at once, so these limits count only in a long series.
_WIN_IN_ONE_EFFORT = 4
_FEWEST_WIN_IN_ONE_NODES, _FEWEST_WIN_IN_ONE_SECONDS = 10_000_000, 1.5


class Effort(NamedTuple):
    """The limits of a search. At least one is given."""

    nodes: int | None = None
    seconds: float | None = None

    def times(self, factor: int) -> "Effort":
        return Effort(self.nodes and factor * self.nodes, self.seconds and factor * self.seconds)

    @property
    def expected_nodes(self) -> float:
        limits = self.nodes, self.seconds and self.seconds * _USUAL_NODES_PER_SECOND
        return min(limit for limit in limits if limit)


class Outlook(NamedTuple):
    """What a position is worth to the `side` to move, and how the game should go on."""

    side: chess.Color
    score: Score
    turns: tuple[str, ...] = ()
    """Empty if the game is over."""
    depth: int = 0
    is_cut_short: bool = False
    """If so, `turns` may be empty though the game goes on, as where a book ends."""

    def score_of_turn(self, mover: chess.Color) -> Score:
        """What it is worth to the side whose turn has just led here. A win counts that turn too."""
        cp, mate = self.score.cp, self.score.mate
        if mover == self.side:
            return self.score
        if mate is None:
            return Score(cp=-(cp or 0))
        return Score(mate=-mate if mate > 0 else 1 - mate)

    @property
    def for_white(self) -> Score:
        """A `mate` of 0 has no sign: it says that `side` has lost."""
        cp, mate = self.score.cp, self.score.mate
        sign = 1 if self.side == chess.WHITE else -1
        return Score(cp=sign * (cp or 0)) if mate is None else Score(mate=sign * mate)


def outlook_after(mover: chess.Color, score: Score) -> Outlook:
    """From a turn's score to that of the position after it."""
    if score.mate is None:
        return Outlook(not mover, Score(cp=-(score.cp or 0)))
    return Outlook(not mover, Score(mate=1 - score.mate if score.mate > 0 else -score.mate))


def look(engine: Engine, game: Game[Any], effort: Effort, *, is_last: bool = True) -> Outlook:
    """A search, and then the solver, since a search can overlook a long mating series."""
    outlook = search(engine, game, effort, is_last=is_last)
    if not outlook.turns or outlook.score.mate is not None:
        return outlook
    if win := win_in_one(engine, game, effort):
        return outlook._replace(score=Score(mate=1), turns=(win,))
    # Of longer wins, the solver finds more than the search only where turns are series. It seldom rules one out.
    nodes = effort.nodes and _SOLVER_NODES_PER_NODE * effort.nodes
    if game.series() and (solution := engine.solve(game, 2, nodes=nodes, time=effort.seconds)).solutions:
        return outlook._replace(score=Score(mate=solution.turns), turns=(solution.solutions[0],))
    return outlook


def search(engine: Engine, game: Game[Any], effort: Effort, *, is_last: bool = True) -> Outlook:
    """Unless `is_last`, the players went on from here, and so may have ignored a draw."""
    outcome = game.outcome()
    if outcome and is_last:
        if outcome.winner is None:
            return Outlook(game.turn, Score(cp=0))
        return Outlook(game.turn, Score(mate=int(outcome.winner == game.turn)))
    line = best_lines(engine, game, effort, 1)[0]
    if line.score is None:
        raise EngineFault("gives no score")
    return Outlook(game.turn, line.score, line.turns, line.depth)


def best_lines(engine: Engine, game: Game[Any], effort: Effort, count: int) -> list[Line]:
    engine.forget()  # so that the result doesn't depend on which engine searched what before
    return engine.analyse(game, nodes=effort.nodes, time=effort.seconds, lines=count)


def win_in_one(engine: Engine, game: Game[Any], effort: Effort) -> str | None:
    nodes, seconds = effort.times(_WIN_IN_ONE_EFFORT)
    nodes = nodes and max(_SOLVER_NODES_PER_NODE * nodes, _FEWEST_WIN_IN_ONE_NODES)
    seconds = seconds and max(seconds, _FEWEST_WIN_IN_ONE_SECONDS)
    return next(iter(engine.solve(game, 1, nodes=nodes, time=seconds).solutions), None)


def game_after(game: Game[Any], turn: str) -> Game[Any]:
    """A new game. The turn may be the mere beginning of a series."""
    later = game.fork(REMEMBERED_MOVES)
    for text in game.split_moves(turn):
        later.push(later.parse_move(text))
    return later
