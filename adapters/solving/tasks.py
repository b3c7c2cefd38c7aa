"""The positions that a file asks to have solved: one on each line, or the last of each game in a record."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from heterodox.variants import RulesError, new_game
from heterodox.variants.built_in import DEFAULT
from heterodox.variants.spec import GameSpec

from ..records.reader import Reading, read_records
from ..records.text.positions import plain_text, position_in

Complain = Callable[[str, bool], None]
"""Takes a message, and whether it is an error."""

_RECORD_START = re.compile(r"\[|[0-9]+\s*\.")


class Task(NamedTuple):
    place: str
    """Where the file has it, for messages."""
    spec: GameSpec
    start: str | None
    moves: tuple[str, ...] = ()


def read_tasks(
    lines: Iterable[str],
    variant: GameSpec | None,
    settings: Mapping[str, int],
    complain: Complain,
    language: str | None = None,
) -> Iterator[Task]:
    """A line's position is not checked here. `variant` and `settings` hold wherever no tag says otherwise."""
    lines, spec = plain_text("\n".join(lines)).split("\n"), (variant or DEFAULT).with_settings(settings)
    texts = {number: text for number, line in enumerate(lines, 1) if (text := position_in(line, spec))}
    if not texts:
        complain("error: there is no position or game in it", True)
    elif not any(_is_position(spec, text) for text in texts.values()):
        readings = list(read_records(lines, variant, settings, language))
        has_moves = any(reading.record and reading.record.next() for reading in readings)
        if has_moves or (readings and any(map(_RECORD_START.match, texts.values()))):
            yield from _last_positions(readings, complain)
            return
    yield from (Task(f"line {number}", spec, text) for number, text in texts.items())


def _is_position(spec: GameSpec, text: str) -> bool:
    try:
        new_game(spec, text)
    except RulesError:
        return False
    return True


def _last_positions(readings: list[Reading], complain: Complain) -> Iterator[Task]:
    for number, reading in enumerate(readings, 1):
        for problem in reading.problems:
            complain(str(problem), problem.fatal)
        if (record := reading.record) and not reading.failed:
            moves = tuple(node.text for node in record.mainline())
            yield Task(f"game {number}", record.spec, record.start, moves)
