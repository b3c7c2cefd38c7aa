"""The lines that the engine sends in CECP. XBoard acts on words anywhere in a line, so they are chosen with care."""

import os
import re
from collections.abc import Iterable
from typing import Any

from heterodox.protocol import options
from heterodox.protocol.options import Option
from heterodox.protocol.session import Session
from heterodox.protocol.streams import Output
from heterodox.variants import Outcome
from heterodox.variants.errors import bare
from heterodox.variants.fields import side_name
from heterodox.variants.spec import Recipe

OWN_COMMANDS = (
    options.VARIANT,
    options.HASH,
    options.THREADS,
    options.PONDER,
    options.CHESS960,
    options.ANALYSE_MODE,
    *options.GAME_SETTINGS,
)
"""The options that are not offered as such, since CECP has commands for them or XBoard can't show them."""

_FEATURES = (
    "ping=1 setboard=1 usermove=1 playother=1 highlight=1 analyze=1 name=1 memory=1 smp=1 time=1 reuse=1"
    " colors=0 draw=0 nps=0 san=0 sigint=0 sigterm=0"
)
_MATE = 100_000
_LONGEST_LINE = 400  # XBoard's buffers hold 512 bytes
# With one of these in it, XBoard takes `Illegal move` for the refusal of some command, and leaves the ply standing.
_MISLEADING = re.compile(
    r"name|rating|\?|result|board|bk|computer|variant|hint|random|depth|accepted|protover|draw|time|otim|analyze"
)
_ENDINGS = {
    "checkmate": "{winner} mates",
    "stalemate": "Stalemate",
    "repetition": "Draw by repetition",
    "clock": "Draw by too many moves without progress",
    "material": "Draw by insufficient material",
}


def ending(outcome: Outcome, recipe: Recipe) -> str:
    words, winner = {**_ENDINGS, **recipe.claims}.get(outcome.reason, outcome.reason), bool(outcome.winner)
    return words.format(winner=side_name(winner), loser=side_name(not winner))


class Replies:
    def __init__(self, output: Output, *, strict: bool) -> None:
        self.write, self._strict = output.write, strict

    def features(self, session: Session, name: str, variants: Iterable[str]) -> None:
        offered = (_declare(option, session) for option in options.OPTIONS if option not in OWN_COMMANDS)
        lines = [f'myname="{name}" variants="{",".join(variants)}"', _FEATURES, *offered, "done=1"]
        self.write("\n".join(f"feature {line}" for line in lines))

    def plies(self, texts: Iterable[str]) -> None:
        if lines := ["move " + text.replace(",", ",\nmove ") for text in texts]:
            self.write("\n".join(lines))

    def take_back(self, count: int) -> None:
        """CECP has no other way for an engine to shorten the game."""
        if count:
            # A line of thinking makes XBoard replace its message about an illegal move.
            self.write("Illegal move (part of the retracted turn): remove\n" * count + "0 0 0 0 (retracted)")

    def claim(self, outcome: Outcome, recipe: Recipe) -> None:
        self.write(f"{outcome.result} {{{ending(outcome, recipe)}}}")

    def thinking(self, progress: Any, seconds: float) -> None:
        """Gets what a `Listener` gets."""
        lines = []
        for line in progress.lines:
            score = line.score if line.mate is None else line.mate + (_MATE if line.mate > 0 else -_MATE)
            lines.append(f"{line.depth} {score} {int(seconds * 100)} {progress.nodes} {' '.join(line.turns)}")
        self.write("\n".join(line[:_LONGEST_LINE].rstrip() for line in lines))

    def error(self, cause: str, command: str) -> None:
        # XBoard would take a ply back if an error had "llegal" in it.
        self._complain(f"Error ({cause}): {bare(command)}".replace("llegal", "nvalid"))

    def illegal_move(self, reason: str, text: str) -> None:
        self._complain(f"Illegal move{'' if _MISLEADING.search(reason) else f' ({reason})'}: {bare(text)}")

    def tell_user(self, message: str) -> None:
        self._complain(f"tellusererror {message}")

    def _complain(self, line: str) -> None:
        self.write(" ".join(line.split())[:_LONGEST_LINE])
        if self._strict:
            os._exit(1)


def _declare(option: Option, session: Session) -> str:
    value = session.value(option)
    details = {
        "spin": f"-spin {value} {option.minimum} {option.maximum}",
        "check": f"-check {int(value is True)}",
        "string": "-file ",
        "button": "-button",
    }
    return f'option="{option.name} {details[option.kind]}"'
