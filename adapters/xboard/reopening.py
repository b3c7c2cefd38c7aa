"""A game that XBoard starts with. The launcher checks it, and hands it to the engines in a file."""

import json
from pathlib import Path
from typing import NamedTuple, Self

from heterodox.protocol.session import Session

from ..records.tree.record import Record
from .games import objection
from .transcript import Transcript

MOST_PLIES = 990
"""XBoard holds 1,000, and ends the game just before that."""


class Reopened(NamedTuple):
    start: str
    moves: list[str]

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(record.start, [node.text for node in record.mainline()])

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(*json.loads(path.read_bytes()))

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(self))

    def covers(self, record: Record) -> bool:
        """Whether the record adds no move to this game."""
        start, moves = self.of(record)
        return start == self.start and moves == self.moves[: len(moves)]


def obstacle(record: Record) -> str:
    """Why XBoard can't show the record's main line; nothing if it can."""
    if reason := objection(record.spec):
        return reason
    session = Session(record.spec, lambda path: None)
    session.set_position(record.start, [])
    transcript = Transcript(session)
    for count, node in enumerate(record.mainline()):
        transcript.play(node.text)
        if len(transcript) > MOST_PLIES:
            return f"XBoard has room for only {count} moves of this game; add --ply {count}, or use heterodox gui"
    return ""
