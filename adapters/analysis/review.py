"""Compares a turn with the engine's choice on equal terms, and blames it only if a deeper look agrees."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from heterodox.protocol.scores import Score
from heterodox.protocol.scripting import Engine
from heterodox.variants import Game

from .judging import Judgement, is_beyond_doubt, is_blunder, is_forced_loss, is_lost, is_suspect, is_won, judge
from .outlook import Effort, Outlook, best_lines, game_after, look, win_in_one

_DEEPER = (4, 10)
"""The second look has so many times the effort of the first, and so has a third where the second leaves a doubt."""
_ALTERNATIVES = 6
"""How many of the engine's lines are tried when its first choice turns out to lose."""
LONGEST_LINE = 8
"""In turns, unless it leads to the end of the game."""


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
    offered: Score | None = None
    """What `best` is worth to the mover, unless that is the turn itself."""
    in_book: bool = False
    """Whether the score is a book's."""


def review_turn(engine: Engine, game: Game[Any], turn: str, before: Outlook, after: Outlook, effort: Effort) -> Review:
    """`game` is at the position before the turn. `before` and `after` are what `look` gave on either side of it."""
    return _Comparison(engine, game, turn, before, after, effort).review()


class _Comparison:
    def __init__(
        self, engine: Engine, game: Game[Any], turn: str, before: Outlook, after: Outlook, effort: Effort
    ) -> None:
        self._engine, self._game, self._turn, self._effort = engine, game, turn, effort
        self._before, self._reached = before, game_after(game, turn)
        self._afters = {1: after}
        """The looks at the position after the turn, by their factor of effort."""

    @property
    def _after(self) -> Outlook:
        return self._afters[max(self._afters)]

    def review(self) -> Review:
        first: Review | None = None
        for choice in self._choices():
            if review := self._compared_with(choice):
                if review.judgement:
                    return review
                first = first or review
                if not self._needs_rescue():
                    break
        return first._replace(after=self._after) if first else Review(self._game, self._turn, self._after, self._turn)

    def _choices(self) -> Iterator[str]:
        """Best first. The further ones cost a search."""
        yield self._before.turns[0]
        if not is_lost(self._before.score):
            lines = best_lines(self._engine, self._game, self._effort.times(_DEEPER[0]), _ALTERNATIVES)
            yield from (line.turn for line in lines if line.turn != self._before.turns[0])

    def _needs_rescue(self) -> bool:
        """Whether the turn does much worse than the position promised, and the engine's choice no better."""
        played = self._worth(self._after)
        has_dropped = not self._game.series() and is_blunder(self._before.score, played)
        return self._is_whole() and (is_forced_loss(played) or has_dropped)

    def _is_whole(self) -> bool:
        """A record may stop inside a series."""
        return self._after.side != self._game.turn or not self._after.turns

    def _worth(self, outlook: Outlook) -> Score:
        return outlook.score_of_turn(self._game.turn)

    def _compared_with(self, choice: str) -> Review | None:
        """None if the choice turns out to lose by force."""
        later = game_after(self._game, choice)
        if later.position() == self._reached.position():
            return Review(self._game, self._turn, self._after, self._turn)
        if self._loses_at_once(later):
            return None
        if not self._needs_comparing():
            offered = self._before.score if self._is_whole() else None
            return Review(self._game, self._turn, self._after, choice, offered=offered)
        outlook, judgement = self._judged(choice, later)
        review = Review(self._game, self._turn, self._after, choice, offered=self._worth(outlook))
        if judgement is None:
            is_refuted = is_forced_loss(self._worth(outlook)) and not is_forced_loss(self._worth(self._after))
            return None if is_refuted else review
        return review._replace(after_best=self._with_sound_line(later, outlook), judgement=judgement)

    def _judged(self, choice: str, later: Game[Any]) -> tuple[Outlook, Judgement | None]:
        """`later` is at the position after the choice. Returns its outlook too."""
        outlook = self._outlook_after(choice, later, self._effort)
        best, played = self._worth(outlook), self._worth(self._afters[1])
        if not is_suspect(best, played):
            return outlook, None
        seemed_blunder = is_blunder(best, played)
        for factor in _DEEPER:
            effort = self._effort.times(factor)
            outlook = outlook if _is_proved(outlook) else self._outlook_after(choice, later, effort)
            self._look_deeper(factor)
            best, played = self._worth(outlook), self._worth(self._after)
            judgement = judge(best, played)
            if judgement and is_beyond_doubt(best, played, effort.expected_nodes, has_series=bool(later.series())):
                return outlook, judgement
            if not (judgement or seemed_blunder):
                break
        return outlook, None

    def _loses_at_once(self, later: Game[Any]) -> bool:
        """Whether the turn that has led here does."""
        return not later.outcome() and win_in_one(self._engine, later, self._effort) is not None

    def _needs_comparing(self) -> bool:
        """The searches before and after a turn are for different sides, and may disagree for no fault of the turn.

        So they never blame one. From one series to the next they differ too much even to clear one.
        """
        played = self._worth(self._afters[1])
        if not self._is_whole() or is_forced_loss(self._before.score) or is_won(played):
            return False
        return bool(self._game.series()) or is_suspect(self._before.score, played)

    def _outlook_after(self, choice: str, later: Game[Any], effort: Effort) -> Outlook:
        """A win that the search before the turn has proved holds, even if this one doesn't find it again."""
        mate = self._before.score.mate or 0
        if choice == self._before.turns[0] and mate > 1:
            return Outlook(later.turn, Score(mate=1 - mate), self._before.turns[1:], self._before.depth)
        return look(self._engine, later, effort)

    def _look_deeper(self, factor: int) -> None:
        if factor not in self._afters and not _is_proved(self._after):
            self._afters[factor] = look(self._engine, self._reached, self._effort.times(factor), is_last=False)

    def _with_sound_line(self, game: Game[Any], outlook: Outlook) -> Outlook:
        """The end of a line has had little work, so it is cut before a turn that the solver refutes."""
        if _is_proved(outlook):
            return outlook
        sound = []
        for turn in outlook.turns[: LONGEST_LINE - 1]:
            game = game_after(game, turn)
            if self._loses_at_once(game):
                break
            sound.append(turn)
        return outlook._replace(turns=tuple(sound))


def _is_proved(outlook: Outlook) -> bool:
    return outlook.score.mate is not None or not outlook.turns
