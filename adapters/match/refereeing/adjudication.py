"""Ends games early, by their length or by the engines' own scores."""

from typing import Any, NamedTuple

import chess

from heterodox.protocol.searches import Score
from heterodox.protocol.session import LONGEST_GAME
from heterodox.variants import Game
from heterodox.variants.fields import side_name

from ..settings import Match

_MATE_SCORE = 10**9


class Verdict(NamedTuple):
    winner: chess.Color | None
    termination: str
    """As in PGN's tag: normal, adjudication, time forfeit, rules infraction or abandoned."""
    reason: str


class Adjudicator:
    def __init__(self, match: Match, game: Game[Any], opening_turns: int) -> None:
        """Turns count from the game's start position, whatever its move number."""
        self._match, self._game = match, game
        self._turns = opening_turns
        self._level = 0
        # How many turns in a row each side has said that it is losing, and that it is winning.
        self._losing, self._winning = [0, 0], [0, 0]

    def after_turn(self, mover: chess.Color, score: Score | None, moves: int) -> Verdict | None:
        match = self._match
        self._turns += 1
        value = None if score is None else score.value
        if score and score.kind == "mate":
            value = _MATE_SCORE if score.value > 0 else -_MATE_SCORE
        if rule := match.resignation:
            self._losing[mover] = self._losing[mover] + 1 if value is not None and value <= -rule.score else 0
            self._winning[mover] = self._winning[mover] + 1 if value is not None and value >= rule.score else 0
            for side in (mover, not mover):
                if self._losing[side] >= rule.turns and (not rule.two_sided or self._winning[not side] >= rule.turns):
                    return Verdict(not side, "adjudication", f"{side_name(side)} resigns by adjudication")
        if draw := match.draw:
            if self._game.clock() == 0:
                self._level = 0
            self._level = self._level + 1 if value is not None and abs(value) <= draw.score else 0
            if self._level >= 2 * draw.turns and self._turns >= 2 * draw.after:
                return Verdict(None, "adjudication", "draw by adjudication")
        if 0 < 2 * match.max_moves <= self._turns or moves >= LONGEST_GAME:
            return Verdict(None, "adjudication", "draw by the limit on moves")
        return None
