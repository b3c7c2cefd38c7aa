"""A player's accuracy from 0 to 100, by the formulas that Lichess publishes."""

import math
import statistics
from collections.abc import Sequence

import chess

from heterodox.protocol.scores import Score

from .review import Review

_LARGEST_LEAD = 1000
# A turn's accuracy falls exponentially with the percentage points that it gives up.
_SCALE, _DECAY, _OFFSET = 103.1668, 0.04354, 3.1669
_BENEFIT_OF_DOUBT = 1
# A turn counts for more where the chances swing, as measured in a window of about a tenth of the game.
_WINDOWS_IN_A_GAME, _NARROWEST_WINDOW, _WIDEST_WINDOW = 10, 2, 8
_LEAST_WEIGHT, _MOST_WEIGHT = 0.5, 12.0


def turn_accuracy(review: Review) -> float:
    before, after = _chances(review)
    return min(100.0, max(0.0, _SCALE * math.exp(-_DECAY * max(0.0, before - after)) - _OFFSET + _BENEFIT_OF_DOUBT))


def game_accuracy(reviews: Sequence[Review], side: chess.Color) -> float | None:
    """The mean of a weighted mean and the harmonic one. None if the side has made no turn."""
    own = [place for place, review in enumerate(reviews) if review.game.turn == side]
    if not own:
        return None
    weights, accuracies = _weights(reviews), [turn_accuracy(reviews[place]) for place in own]
    weighted = statistics.fmean(accuracies, [weights[place] for place in own])
    return (weighted + statistics.harmonic_mean([max(1.0, accuracy) for accuracy in accuracies])) / 2


def _weights(reviews: Sequence[Review]) -> list[float]:
    """Each turn's window ends with the position after it. The first few share one."""
    first = reviews[0]
    chances = [_for_white(first, _chances(first)[0]), *(_for_white(each, _chances(each)[1]) for each in reviews)]
    width = max(_NARROWEST_WINDOW, min(len(reviews) // _WINDOWS_IN_A_GAME, _WIDEST_WINDOW))
    ends = (max(end, width) for end in range(2, len(chances) + 1))
    return [max(_LEAST_WEIGHT, min(statistics.pstdev(chances[end - width : end]), _MOST_WEIGHT)) for end in ends]


def _chances(review: Review) -> tuple[float, float]:
    """The mover's, in percent: with the best turn, and with the one that was played."""
    played = review.after.score_of_turn(review.game.turn)
    return _percent(review.offered or played), _percent(played)


def _for_white(review: Review, percent: float) -> float:
    return percent if review.game.turn else 100 - percent


def _percent(score: Score) -> float:
    return 100 * max(Score(cp=-_LARGEST_LEAD), min(score, Score(cp=_LARGEST_LEAD))).expectation
