"""Compares a turn with the engine's choice on equal terms, and blames it only if a deeper look agrees."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from heterodox.protocol.scores import Score
from heterodox.protocol.scripting import Engine
from heterodox.variants import Game

from .judging import Judgement, is_forced_loss, is_lost, is_suspect, is_won, judge
from .outlook import Effort, Outlook, best_lines, game_after, look, win_in_one

_DEEPER = 4
"""The second look has so many times the effort of the first."""
_ALTERNATIVES = 6
"""How many of the engine's lines are tried when its first choice turns out to lose."""
_LONGEST_LINE = 8
"""In turns, unless it leads to the end of the game."""

_MARGIN, _SERIES_MARGIN = 0.03, 0.08
_MARGIN_NODES = 100_000
_MARGIN_DECAY = 0.3


class Review(NamedTuple):
    game: Game[Any]
    """At the position before the turn."""
    turn: str
    after: Outlook
    best: str
    """The engine's choice. It is `turn` itself if it reaches the same position, or if all others tried lose at once."""
    after_best: Outlook | None = None
    """There is one wherever there is a judgement."""
    judgement: Judgement | None = None


def review_turn(engine: Engine, game: Game[Any], turn: str, before: Outlook, after: Outlook, effort: Effort) -> Review:
    """`game` is at the position before the turn. `before` and `after` are what `look` gave on either side of it."""
    return _Comparison(engine, game, turn, before, after, effort).review()


def margin_of_error(game: Game[Any], effort: Effort) -> float:
    """In expected points."""
    margin = _SERIES_MARGIN if game.series() else _MARGIN
    return float(margin * (_MARGIN_NODES / effort.expected_nodes) ** _MARGIN_DECAY)


class _Comparison:
    def __init__(
        self, engine: Engine, game: Game[Any], turn: str, before: Outlook, after: Outlook, effort: Effort
    ) -> None:
        self._engine, self._game, self._turn, self._effort = engine, game, turn, effort
        self._before, self._after, self._reached = before, after, game_after(game, turn)
        self._first_after = after

    def review(self) -> Review:
        first: Review | None = None
        for choice in self._choices():
            if review := self._compared_with(choice):
                if review.judgement:
                    return review
                first = first or review
                if not self._needs_rescue():
                    break
        return Review(self._game, self._turn, self._after, first.best if first else self._turn)

    def _choices(self) -> Iterator[str]:
        """Best first. The further ones cost a search."""
        yield self._before.turns[0]
        if not is_lost(self._before.score):
            lines = best_lines(self._engine, self._game, self._effort.times(_DEEPER), _ALTERNATIVES)
            yield from (line.turn for line in lines if line.turn != self._before.turns[0])

    def _needs_rescue(self) -> bool:
        return self._is_whole() and is_forced_loss(self._worth(self._after))

    def _is_whole(self) -> bool:
        """A record may stop inside a series."""
        return self._after.side != self._game.turn or not self._after.turns

    def _worth(self, outlook: Outlook) -> Score:
        return outlook.score_of_turn(self._game.turn)

    def _compared_with(self, choice: str) -> Review | None:
        """None if the solver refutes the choice."""
        later = game_after(self._game, choice)
        if later.position() == self._reached.position():
            return Review(self._game, self._turn, self._after, self._turn)
        if self._loses_at_once(later):
            return None
        blameless = Review(self._game, self._turn, self._after, choice)
        if not self._needs_comparing():
            return blameless
        first = self._outlook_after(choice, later, self._effort)
        if not is_suspect(self._worth(first), self._worth(self._first_after)):
            return blameless
        self._look_deeper()
        second = first if _is_proved(first) else self._outlook_after(choice, later, self._effort.times(_DEEPER))
        judgement = judge(self._worth(second), self._worth(self._after), margin_of_error(self._game, self._effort))
        if judgement is None:
            return blameless
        return Review(self._game, self._turn, self._after, choice, self._with_sound_line(later, second), judgement)

    def _loses_at_once(self, later: Game[Any]) -> bool:
        """Whether the turn that has led here does."""
        return not later.outcome() and win_in_one(self._engine, later, self._effort) is not None

    def _needs_comparing(self) -> bool:
        """The searches before and after a turn are for different sides, and may disagree for no fault of the turn.

        So they never blame one. From one series to the next they differ too much even to clear one.
        """
        played = self._worth(self._after)
        if not self._is_whole() or is_forced_loss(self._before.score) or is_won(played):
            return False
        return bool(self._game.series()) or is_suspect(self._before.score, played)

    def _outlook_after(self, choice: str, later: Game[Any], effort: Effort) -> Outlook:
        """A win that the search before the turn has proved holds, even if this one doesn't find it again."""
        mate = self._before.score.mate or 0
        if choice == self._before.turns[0] and mate > 1:
            return Outlook(later.turn, Score(mate=1 - mate), self._before.turns[1:], self._before.depth)
        return look(self._engine, later, effort)

    def _look_deeper(self) -> None:
        if self._after is self._first_after and not _is_proved(self._after):
            self._after = look(self._engine, self._reached, self._effort.times(_DEEPER), is_last=False)

    def _with_sound_line(self, game: Game[Any], outlook: Outlook) -> Outlook:
        """The end of a line has had little work, so it is cut before a turn that the solver refutes."""
        if _is_proved(outlook):
            return outlook
        sound = []
        for turn in outlook.turns[: _LONGEST_LINE - 1]:
            game = game_after(game, turn)
            if self._loses_at_once(game):
                break
            sound.append(turn)
        return outlook._replace(turns=tuple(sound))


def _is_proved(outlook: Outlook) -> bool:
    return outlook.score.mate is not None or not outlook.turns
