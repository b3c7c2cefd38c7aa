"""The errors that the rules raise, and how they show a user's text."""

import chess

_LONGEST_QUOTE = 60


class RulesError(ValueError):
    """Input that the rules refuse. The message names the cause."""


class PositionError(RulesError):
    """A position string that is malformed or can't be played from."""


class MoveError(RulesError, chess.IllegalMoveError):
    """A move that is malformed, ambiguous or illegal."""


def quote(text: str) -> str:
    """Show a user's text in a message: short, on one line, and in ASCII."""
    return ascii(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def bare(text: str) -> str:
    """Like `quote`, but without the quotation marks."""
    return quote(text)[1:-1]
