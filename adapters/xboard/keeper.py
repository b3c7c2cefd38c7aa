"""Keeps each game that is played in XBoard as a PGN file of its own, since XBoard's hold its plies, not the moves."""

import contextlib
import itertools
import time
from pathlib import Path

from heterodox.protocol.replacing import write_whole

from ..records.tree.pgn import write_pgn
from ..records.tree.record import Record
from .reopening import Reopened


class Keeper:
    """A file is whole at every moment, and loses moves only if they are retracted."""

    def __init__(self, folder: Path, reopened: Reopened | None = None) -> None:
        """A game that was `reopened` has its file, and gets another only with a new move."""
        self._folder, self._reopened = folder, reopened
        self.new_game()

    def new_game(self) -> None:
        self._path: Path | None = None
        self._kept: list[str] = []
        self._date = ""
        self._is_finished = False

    def retract(self, length: int) -> None:
        """The moves beyond this many may be written over."""
        if not self._is_finished:
            del self._kept[length:]

    def keep(self, record: Record) -> None:
        """Raises `OSError`."""
        if self._path is None and self._reopened and self._reopened.covers(record):
            return
        moves = [ply.text for ply in record.plies]
        if self._kept[: len(moves)] == moves and (moves != self._kept or self._is_finished or not moves):
            return  # somebody is stepping through the game
        if self._is_finished or moves[: len(self._kept)] != self._kept:
            self.new_game()
        self._date = self._date or time.strftime("%Y.%m.%d")
        record.tags["Date"] = self._date
        data = write_pgn(record).encode("utf-8", "replace")
        self._path = self._path or self._reserve(record.variant)
        write_whole(self._path, data)
        self._kept, self._is_finished = moves, record.result != "*"

    def _reserve(self, variant: str) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        stem = f"{variant}-{time.strftime('%Y%m%d-%H%M%S')}"
        paths = (self._folder / f"{stem}{f'_{n}' if n > 1 else ''}.pgn" for n in itertools.count(1))
        while True:
            with contextlib.suppress(FileExistsError):
                (path := next(paths)).touch(exist_ok=False)
                return path
