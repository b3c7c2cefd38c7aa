"""What can be wrong with the text of a record."""

import re
from typing import NamedTuple

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")


def printable(text: str) -> str:
    """A user's text for a terminal or a page: on one line, and with a sign in the place of each control character."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


class Problem(NamedTuple):
    """A warning, or an error if it is `fatal`: then the game is read only as far as this."""

    line: int
    message: str
    fatal: bool = False
    word: str = ""
    """The move to blame, where there is one."""

    def __str__(self) -> str:
        return f"line {self.line}: {'error' if self.fatal else 'warning'}: {printable(self.message)}"


class Misprint(Exception):
    """Stops a game, or a variation."""

    def __init__(self, line: int, message: str, word: str = "") -> None:
        super().__init__(message)
        self.problem = Problem(line, message, fatal=True, word=word)
