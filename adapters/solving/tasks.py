"""The positions of a file, read as a stream: one on each line, or the last of each game in a record."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from heterodox.protocol.streams import LONGEST_LINE
from heterodox.variants import RulesError, new_game
from heterodox.variants.built_in import DEFAULT
from heterodox.variants.spec import GameSpec

from ..records.reader import Reading, read_placed_records, read_records
from ..records.text.epd import operations_in
from ..records.text.positions import plain_text, position_in

Complain = Callable[[str, bool], None]
"""Takes a message, and whether it is an error."""

_RECORD_START = re.compile(r"\[|[0-9]+\s*\.")
_HEAD_LINES = 1000
"""With no position in so many lines, the file may be a record."""


class Task(NamedTuple):
    line: int | None
    """Where the file has the position, or begins the game. None if there is no file."""
    spec: GameSpec
    start: str | None
    moves: tuple[str, ...] = ()
    operations: Mapping[str, list[str]] = MappingProxyType({})
    """Those of EPD."""

    @property
    def id(self) -> str | None:
        return " ".join(self.operations["id"]) if "id" in self.operations else None


class BadLine(NamedTuple):
    """Its fields are the keys of its row of JSON."""

    line: int | None
    error: str


def read_tasks(
    lines: Iterable[str],
    variant: GameSpec | None,
    settings: Mapping[str, int],
    complain: Complain,
    language: str | None = None,
) -> Iterator[Task | BadLine]:
    """A line's position is not checked here. `variant` and `settings` hold wherever no tag says otherwise."""
    spec = (variant or DEFAULT).with_settings(settings)
    numbered = enumerate((part for line in lines for part in plain_text(line).split("\n")), 1)
    head, has_position = _read_head(numbered, spec)
    if not head:
        complain("error: there is no position or game in it", True)
    elif has_position or not _is_record(head, variant, settings, language):
        yield from _positions(itertools.chain(head, numbered), spec)
    else:
        readings = read_placed_records(_with_gaps(itertools.chain(head, numbered)), variant, settings, language)
        yield from _last_positions(readings, complain)


def _read_head(numbered: Iterator[tuple[int, str]], spec: GameSpec) -> tuple[list[tuple[int, str]], bool]:
    """The lines from the first that isn't blank or a comment, as far as a position; and whether one has come.

    The first need only look like one, since its sender may be waiting to hear what is wrong with it.
    """
    head: list[tuple[int, str]] = []
    for number, line in numbered:
        text = position_in(line, spec)
        if text or (head and line):
            head.append((number, line))
        if text and (_is_position(spec, text) or (len(head) == 1 and re.match(spec.notation.position, text))):
            return head, True
        if len(head) == _HEAD_LINES:
            break
    return head, False


def _with_gaps(numbered: Iterable[tuple[int, str]]) -> Iterator[str]:
    """With a blank line in the place of each that is left out."""
    last = 0
    for number, line in numbered:
        yield from itertools.repeat("", number - last - 1)
        yield line
        last = number


def _is_position(spec: GameSpec, text: str) -> bool:
    try:
        new_game(spec, text)
    except RulesError:
        return False
    return True


def _is_record(
    head: list[tuple[int, str]], variant: GameSpec | None, settings: Mapping[str, int], language: str | None
) -> bool:
    looks_like_one = any(_RECORD_START.match(line.lstrip()) for _, line in head)
    readings = read_records(_with_gaps(head), variant, settings, language)
    return any(looks_like_one or (reading.record and reading.record.next()) for reading in readings)


def _positions(numbered: Iterable[tuple[int, str]], spec: GameSpec) -> Iterator[Task | BadLine]:
    for number, line in numbered:
        if len(line) > LONGEST_LINE:
            yield BadLine(number, f"a line can be at most {LONGEST_LINE >> 20} MiB long")
        elif text := position_in(line, spec):
            yield Task(number, spec, text, operations=operations_in(line, spec))


def _last_positions(readings: Iterable[tuple[int, Reading]], complain: Complain) -> Iterator[Task | BadLine]:
    for line, reading in readings:
        for problem in reading.problems:
            if problem.fatal:
                yield BadLine(problem.line, problem.message)
            else:
                complain(str(problem), False)
        if (record := reading.record) and not reading.failed:
            yield Task(line, record.spec, record.start, tuple(node.text for node in record.mainline()))
