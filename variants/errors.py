"""The errors that the rules raise, and how they show a user's text."""

import chess

_LONGEST_QUOTE = 60


class RulesError(ValueError):
    """Input that the rules refuse. The message names the cause."""

    def __init__(self, *arguments: object, culprit: str = "") -> None:
        super().__init__(*arguments)
        self.culprit = culprit
        """The piece of the input that is to blame, where one is."""


class PositionError(RulesError):
    """A position string that is malformed or can't be played from."""


class RuleValueError(RulesError):
    """A key of a variant file that is unknown, or whose value isn't allowed."""

    def __init__(self, key: str, complaint: str) -> None:
        super().__init__(key, complaint, culprit=key)
        self.key, self.complaint = key, complaint

    def __str__(self) -> str:
        return f"the key {quote(self.key)}: {self.complaint}"


class VariantFileError(RulesError):
    """A variant file that can't be used. The message names it."""


class MoveError(RulesError, chess.IllegalMoveError):
    """A move that is malformed, ambiguous or illegal."""


class AmbiguousMoveError(MoveError, chess.AmbiguousMoveError):
    """Notation that fits several legal moves."""

    def __init__(self, readings: list[str]) -> None:
        super().__init__(readings)
        self.readings = sorted(readings)

    def __str__(self) -> str:
        return f"it is ambiguous: {' or '.join(self.readings)}"


class TurnError(MoveError):
    """A turn with an illegal move in it, or with a move too many."""

    def __init__(self, move: str, reason: str) -> None:
        super().__init__(move, reason, culprit=move)
        self.move, self.reason = move, reason

    def __str__(self) -> str:
        return f"illegal move {quote(self.move)}: {self.reason}"


class UnfinishedTurnError(MoveError):
    """A turn whose moves are legal, but after which the same side must still move."""


def quote(text: str) -> str:
    """Show a user's text in a message: short, on one line, and in ASCII."""
    return ascii(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def bare(text: str) -> str:
    """Like `quote`, but without the quotation marks."""
    return quote(text)[1:-1]
