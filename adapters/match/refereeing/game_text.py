"""A match's games as text: the tags and comments of their PGN, a quick way to read that back, and EPD."""

import re
from collections.abc import Iterator
from typing import Any

import chess

from heterodox.variants import Game

from ..players.player import Reply
from .clock import PlayerClock

SETTINGS_TAG = "MatchSettings"
FILES_TAG = "EngineFiles"
OPENING_TAG = "OpeningMoves"
REASON_TAG = "TerminationDetails"
FORFEITS = ("time forfeit", "rules infraction", "abandoned")

_TAG = re.compile(r'^\[(\w+) "(.*)"\]\s*$', re.M)
_NO_MOVES = re.compile(r"\{[^}]*\}|\b[0-9]+\.+(?=\s)")
_NUMBER = re.compile(r"[0-9]{1,18}")


def describe_turn(
    reply: Reply, mover: chess.Color, clock: PlayerClock, seconds: float, figures: tuple[str, ...]
) -> str:
    """It is empty if there is nothing to say. `figures` are those of `Annotation`."""
    commands = []
    if reply.score:
        value = reply.score.value if mover else -reply.score.value
        shown = f"#{value}" if reply.score.kind == "mate" else f"{value / 100:.2f}"
        commands.append(f"[%eval {shown}{f',{reply.depth}' if reply.depth else ''}]")
    if clock.state():
        minutes, milliseconds = divmod(round(clock.left * 1000), 60_000)
        commands.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}]")
    return " ".join([*commands, *_figures(reply, seconds, figures)])


def _figures(reply: Reply, seconds: float, names: tuple[str, ...]) -> Iterator[str]:
    for name in names:
        words = reply.fields.get("time" if name == "latency" else name, [])
        if name == "pv" and words:
            yield f"[%pv {' '.join(words).replace(']', '')}]"
        elif words and _NUMBER.fullmatch(words[0]):
            yield f"[%{name} {round(seconds * 1000) - int(words[0]) if name == 'latency' else words[0]}]"


def split_game(pgn: str) -> tuple[dict[str, str], str]:
    """The tags and the movetext of a game as the referee writes it. It is much quicker than reading it by the rules."""
    head, _, movetext = pgn.replace("\r\n", "\n").partition("\n\n")
    return dict(_TAG.findall(head)), movetext


def move_words(movetext: str) -> list[str]:
    """The turns, and then the result."""
    return _NO_MOVES.sub(" ", movetext).split()


def write_epd(game: Game[Any]) -> str:
    """The position string, with its counters as operations. `records.positions` reads it back."""
    fields = game.position().split()
    counters = [field for field in fields if field.isdigit()]
    opcodes = ("fmvn",) if len(counters) == 1 else ("hmvc", "fmvn", "made")
    operations = (f"{opcode} {counter};" for opcode, counter in zip(opcodes, counters, strict=False))
    return " ".join([*fields[: -len(counters)], *operations])
