"""The fields that the position strings of all games share: rows, the side to move and counters."""

import re
from collections.abc import Iterable, Sequence

import chess

from .errors import PositionError, quote

_COUNTER = re.compile(r"[0-9]{1,18}")
_EMPTY_RUN = re.compile(r"\.+")


def split_fields(position: str, names: Sequence[str], required: int) -> list[str]:
    """Return one string for each name. Optional fields that are missing are empty."""
    fields = position.split()
    if len(fields) < required:
        raise PositionError(f"the field '{names[len(fields)]}' is missing; the form is: {' '.join(names)}")
    if len(fields) > len(names):
        raise PositionError(
            f"{quote(fields[len(names)])} follows the last field; the form is: {' '.join(names)}",
            culprit=fields[len(names)],
        )
    return fields + [""] * (len(names) - len(fields))


def read_rows(text: str, width: int, height: int, symbols: str) -> list[str]:
    """Expand a board to its rows, top first, with a dot for each empty square."""
    rows = text.split("/")
    if len(rows) != height:
        raise PositionError(f"a board has {height} rows, but {quote(text)} has {len(rows)}", culprit=text)
    return [_read_row(row, width, symbols) for row in rows]


def _read_row(row: str, width: int, symbols: str) -> str:
    squares = ""
    for index, char in enumerate(row[: width + 1]):
        if char in symbols:
            squares += char
        elif char not in "123456789":
            raise PositionError(
                f"{quote(char)} in the row {quote(row)} is neither a piece nor a count of squares", culprit=char
            )
        elif index and row[index - 1].isdigit():
            raise PositionError(f"the row {quote(row)} has two digits in a row", culprit=row)
        else:
            squares += "." * int(char)
    if len(squares) != width:
        raise PositionError(f"the row {quote(row)} is not {width} squares long", culprit=row)
    return squares


def write_rows(rows: Iterable[str]) -> str:
    """The inverse of `read_rows`."""
    return _EMPTY_RUN.sub(lambda run: str(len(run[0])), "/".join(rows))


def read_side(text: str) -> chess.Color:
    if text not in ("w", "b"):
        raise PositionError(f"the side to move is w or b, not {quote(text)}", culprit=text)
    return text == "w"


def side_letter(color: chess.Color) -> str:
    return "w" if color else "b"


def side_name(color: chess.Color) -> str:
    return "White" if color else "Black"


def read_counter(name: str, text: str) -> int:
    """Read a counter. A missing one is 0."""
    if text and not _COUNTER.fullmatch(text):
        raise PositionError(f"the {name} must be a whole number of at most 18 digits, not {quote(text)}", culprit=text)
    return int(text or 0)


def read_number(text: str) -> int:
    """Read the move number. Some programs write 0 for the first move."""
    return max(1, read_counter("number", text))
