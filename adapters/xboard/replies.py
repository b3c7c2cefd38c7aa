"""The lines that the engine sends in CECP. XBoard acts on words anywhere in a line, so they are chosen with care."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

from heterodox.protocol import options
from heterodox.protocol.options import Option
from heterodox.protocol.session import Session
from heterodox.protocol.streams import Output
from heterodox.variants import Game, Outcome
from heterodox.variants.errors import bare
from heterodox.variants.fields import side_name
from heterodox.variants.spec import XBoardConfig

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


def ending(outcome: Outcome, config: XBoardConfig) -> str:
    words, winner = {**_ENDINGS, **config.claims}.get(outcome.reason, outcome.reason), bool(outcome.winner)
    return words.format(winner=side_name(winner), loser=side_name(not winner))


def place_in_series(game: Game[Any]) -> str:
    """In braces, which make it a comment in a line of thinking. Nothing in a game that has no series."""
    series = game.series()
    return f"{{move {series[0] + 1} of {series[1]}}}" if series else ""


def _in_notation(game: Game[Any], turns: Iterable[str]) -> Iterator[str]:
    game = game.fork()
    for turn in turns:
        notations = []
        for move in map(game.parse_move, game.split_moves(turn)):
            notations.append(game.notation(move))
            game.push(move)
        yield ",".join(notations)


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
            self.write("\n".join(["Illegal move (part of the retracted turn): remove"] * count))
            self.note("(retracted)")  # in place of XBoard's message about an illegal move

    def note(self, text: str) -> None:
        """Only a line of thinking can put words above XBoard's board."""
        self.write(f"0 0 0 0 {text}")

    def claim(self, outcome: Outcome, config: XBoardConfig) -> None:
        self.write(f"{outcome.result} {{{ending(outcome, config)}}}")

    def thinking(self, game: Game[Any], progress: Any, seconds: float) -> None:
        """Gets the position that is searched, and what a `Listener` gets."""
        lines = []
        for line in progress.lines:
            score = line.score if line.mate is None else line.mate + (_MATE if line.mate > 0 else -_MATE)
            text = f"{line.depth} {score} {int(seconds * 100)} {progress.nodes} {place_in_series(game)}".rstrip()
            for turn in _in_notation(game, line.turns):
                if len(text) + len(turn) >= _LONGEST_LINE:
                    break
                text += f" {turn}"
            lines.append(text)
        self.write("\n".join(lines))

    def error(self, cause: str, command: str) -> None:
        # XBoard would take a ply back if an error had "llegal" in it.
        self._complain(f"Error ({cause}): {bare(command)}".replace("llegal", "nvalid"))

    def illegal_move(self, reason: str, text: str) -> None:
        self._complain(f"Illegal move{'' if _MISLEADING.search(reason) else f' ({reason})'}: {bare(text)}")

    def tell_user(self, message: str) -> None:
        self._complain(f"tellusererror {message}")

    def warn(self, message: str) -> None:
        if message:
            self.write(f"telluser {message}"[:_LONGEST_LINE])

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
