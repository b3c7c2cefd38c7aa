"""What a match writes on the side: its log, the last positions, and the engines' lines and standard error."""

import contextlib
import datetime
import io
import itertools
import os
import sys
import threading
from collections.abc import Callable

from heterodox.protocol.process import Wiring

from ..refereeing.referee import FinishedGame
from ..settings import Entrant, MatchError, Run, SideFile
from .display import announcement, printable


class Logs:
    """Any thread may write to it. A failed write is raised by `check`, on the thread that runs the match."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._files: dict[str, io.FileIO] = {}
        self._lock = threading.Lock()
        self._failure: Exception | None = None
        self._serials = itertools.count(1)

    def open(self) -> None:
        run = self._run
        error_files = [SideFile(entrant.error_file) for entrant in run.match.entrants if entrant.error_file]
        files = [file for file in (run.epd_file, run.log and run.log.file, *error_files) if file]
        for path, may_exist in files:
            if os.path.isfile(path) and os.path.getsize(path) and not (may_exist or run.resume):
                raise MatchError(f"{path} exists already, and append=false never empties a file; choose another")
        for path in dict.fromkeys(file.path for file in files):
            try:
                self._files[path] = io.FileIO(path, "a")
            except OSError as error:
                raise MatchError(f"{path}: {error.strerror}") from None

    def close(self) -> None:
        with self._lock:
            while self._files:
                self._files.popitem()[1].close()

    def check(self) -> None:
        if self._failure:
            raise self._failure

    def wire(self, entrant: Entrant) -> Wiring:
        run, name = self._run, f"{entrant.name}({next(self._serials)})"
        logs_dialogue = run.log and run.log.has_dialogue

        def note_line(direction: str, text: str) -> None:
            line = printable(f"{direction}{name}: {text}")
            if logs_dialogue:
                self.log(line)
            if run.shows_dialogue:
                self._show(line)

        on_errors = self._writer(entrant.error_file) if entrant.error_file else None
        return Wiring(on_line=note_line if logs_dialogue or run.shows_dialogue else None, on_errors=on_errors)

    def game_ended(self, finished: FinishedGame) -> None:
        run = self._run
        if run.epd_file:
            self._writer(run.epd_file.path)(f"{finished.epd}\n".encode())
        if run.log and (run.log.has_games or (run.log.has_faults and finished.is_forfeit)):
            for line in announcement(run.match, finished):
                self.log(line)

    def log(self, line: str) -> None:
        if self._run.log:
            now = datetime.datetime.now().isoformat(" ", "milliseconds")
            self._writer(self._run.log.file.path)(f"{now} {printable(line)}\n".encode())

    def _writer(self, path: str) -> Callable[[bytes], None]:
        def write(data: bytes) -> None:
            with self._lock:
                try:
                    while data and path in self._files:
                        data = data[self._files[path].write(data) :]
                except OSError as error:
                    self._failure = self._failure or MatchError(f"{path}: {error.strerror}")

        return write

    def _show(self, line: str) -> None:
        with self._lock, contextlib.suppress(ValueError):  # standard output is closed as the program ends
            try:
                print(f"{line}\n", end="", flush=True, file=sys.stdout)
            except OSError as error:
                self._failure = self._failure or error
