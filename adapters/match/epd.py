"""A position of any game as a line of EPD."""

from typing import Any

from heterodox.variants import Game


def write_epd(game: Game[Any]) -> str:
    """The position string, with its counters as operations. `records.positions` reads it back."""
    fields = game.position().split()
    counters = [field for field in fields if field.isdigit()]
    opcodes = ("fmvn",) if len(counters) == 1 else ("hmvc", "fmvn", "made")
    operations = (f"{opcode} {counter};" for opcode, counter in zip(opcodes, counters, strict=False))
    return " ".join([*fields[: -len(counters)], *operations])
