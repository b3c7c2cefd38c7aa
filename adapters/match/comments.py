"""The comment on a turn in a match's PGN."""

import re
from collections.abc import Iterator

import chess

from .clock import PlayerClock
from .player import Reply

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
    if clock.face():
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
