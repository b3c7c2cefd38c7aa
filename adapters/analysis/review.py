"""Searches the positions around a turn, and compares it with the engine's choice on equal terms."""

from typing import Any, NamedTuple

import chess

from heterodox.protocol.errors import EngineFault
from heterodox.protocol.scores import Score
from heterodox.protocol.scripting import Engine, Line
from heterodox.variants import Game

from .judging import Judgement, is_forced_loss, is_lost, judge

REMEMBERED_MOVES = 100
"""The clocks keep a repetition from reaching further back. With no bound, a long game would take quadratic time."""
_RESCUES = 6
"""How many lines are tried when the engine's first choice turns out to lose as well."""


class Effort(NamedTuple):
    """The limits of each search."""

    nodes: int | None = None
    seconds: float | None = None


class Outlook(NamedTuple):
    """What a position is worth to the `side` to move, and how the game should go on."""

    side: chess.Color
    score: Score
    turns: tuple[str, ...] = ()
    """Empty if the game is over."""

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


class Review(NamedTuple):
    game: Game[Any]
    """At the position before the turn."""
    turn: str
    after: Outlook
    best: str
    """The engine's choice, which is `turn` itself if it reaches the same position."""
    after_best: Outlook | None = None
    """None if there was no need to look."""
    judgement: Judgement | None = None


def look(engine: Engine, game: Game[Any], effort: Effort, *, is_last: bool = True) -> Outlook:
    """Unless `is_last`, the players went on from here, and so may have ignored a draw."""
    outcome = game.outcome()
    if outcome and is_last:
        if outcome.winner is None:
            return Outlook(game.turn, Score(cp=0))
        return Outlook(game.turn, Score(mate=int(outcome.winner == game.turn)))
    line = _lines(engine, game, effort, 1)[0]
    if line.score is None:
        raise EngineFault("gives no score")
    return Outlook(game.turn, line.score, line.turns)


def review_turn(engine: Engine, game: Game[Any], turn: str, before: Outlook, after: Outlook, effort: Effort) -> Review:
    """`game` is at the position before the turn. `before` and `after` are what `look` gave on either side of it.

    Those two are searches for different sides, which may disagree for no fault of the turn. So a turn is blamed only if
    the position after another one, searched alike, is better.
    """
    if after.side == game.turn and after.turns:  # the record stops inside a series
        return Review(game, turn, after, before.turns[0])
    played = after.score_of_turn(game.turn)
    reached = game_after(game, turn).position()

    def compared_with(other: str) -> Review:
        later = game_after(game, other)
        if later.position() == reached:
            return Review(game, turn, after, turn)
        # From one series to the next, scores differ too much to clear a turn.
        if is_forced_loss(before.score) or not (game.series() or judge(before.score, played)):
            return Review(game, turn, after, other)
        outlook = look(engine, later, effort)
        if other == before.turns[0] and not is_lost(after.score):
            # The turn that was played is far from winning, so it is no slower win that only a deeper search would see.
            outlook = _with_proof(outlook, before)
        return Review(game, turn, after, other, outlook, judge(outlook.score_of_turn(game.turn), played))

    review = compared_with(before.turns[0])
    if review.judgement is None and is_forced_loss(played) and not is_lost(before.score):
        others = (line.turn for line in _lines(engine, game, effort, _RESCUES) if line.turn != before.turns[0])
        return next((rescue for rescue in map(compared_with, others) if rescue.judgement), review)
    return review


def _with_proof(after_best: Outlook, before: Outlook) -> Outlook:
    """A win that the earlier search proved holds, even if the later one didn't find it again."""
    mate = before.score.mate or 0
    if mate > 1 and not is_forced_loss(after_best.score):
        return Outlook(after_best.side, Score(mate=1 - mate), before.turns[1:])
    return after_best


def game_after(game: Game[Any], turn: str) -> Game[Any]:
    """A new game. The turn may be the mere beginning of a series."""
    later = game.fork(REMEMBERED_MOVES)
    for text in game.split_moves(turn):
        later.push(later.parse_move(text))
    return later


def _lines(engine: Engine, game: Game[Any], effort: Effort, count: int) -> list[Line]:
    engine.forget()  # so that the result doesn't depend on which engine searched what before
    return engine.analyse(game, nodes=effort.nodes, time=effort.seconds, lines=count)
