"""What a score means. In every game, the same centipawns stand for the same expected result."""

import math

CENTIPAWNS_PER_LOGIT = 272
"""As on Lichess: 100 is an expected score of 59%, and 300 of 75%."""

_MAX_EVALUATION = 15_000  # as in basics.pxd; a score beyond it is a win, proved or likely
_PERMILLE = 1000
CERTAIN_WIN, CERTAIN_DRAW, CERTAIN_LOSS = (_PERMILLE, 0, 0), (0, _PERMILLE, 0), (0, 0, _PERMILLE)


def calibrated(score: int, percent: int) -> int:
    if abs(score) > _MAX_EVALUATION:
        return score
    return max(-_MAX_EVALUATION, min(round(score * percent / 100), _MAX_EVALUATION))


def expected_score(centipawns: float) -> float:
    """The logistic function, which can't overflow this way."""
    return (1 + math.tanh(centipawns / CENTIPAWNS_PER_LOGIT / 2)) / 2


def win_draw_loss(centipawns: int, draw_rate: float) -> tuple[int, int, int]:
    """In thousandths. `draw_rate` holds for a level position, and draws grow rarer as one side gets ahead."""
    expected = expected_score(centipawns)
    draws = min(4 * expected * (1 - expected) * draw_rate, 2 * expected, 2 * (1 - expected))
    wins, losses = round(_PERMILLE * (expected - draws / 2)), round(_PERMILLE * (1 - expected - draws / 2))
    return wins, max(0, _PERMILLE - wins - losses), min(losses, _PERMILLE - wins)
