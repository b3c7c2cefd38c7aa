"""Where `replay` and `analyse` write: to a stream as they go, or to a file that is replaced at the end."""

import contextlib
import errno
import os
import signal
import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO, Protocol

from heterodox.protocol.files import claim
from heterodox.protocol.replacing import Replacement, is_stream, open_stream
from heterodox.saved_games import holds_games


class Output(Protocol):
    def write(self, data: bytes) -> None: ...

    def end_game(self) -> None:
        """All that has been written belongs to finished games."""

    def finish(self, *, failed: bool) -> None:
        """The input is at its end. `failed` says that some of it was left out."""


@contextlib.contextmanager
def open_output(path: str | None, form: str | None, tell: Callable[[str], None], *, costly: bool) -> Iterator[Output]:
    """None is standard output. If the work is `costly`, its finished games outlast whatever stops it."""
    if path is None:
        yield _Stream(sys.stdout.buffer, "standard output")
    elif is_stream(path):
        stream = open_stream(path)
        try:
            yield _Stream(stream, path)
        finally:
            with contextlib.suppress(OSError):  # a failed write has been raised already
                stream.close()
    else:
        _require_no_match(path)
        if form != "pgn" and holds_games(path, bare_moves_count=form != "moves"):
            raise FileExistsError(errno.EEXIST, "it holds games, which only --to pgn may replace; name another", path)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with Replacement(path, visible=True) as replacement:
            file = _File(path, replacement, tell)
            try:
                yield file
            except BaseException:
                if costly:
                    file.set_aside()
                raise


def _require_no_match(path: str) -> None:
    """It would go on writing to a file that no longer has a name."""
    with contextlib.suppress(FileNotFoundError), open(path, "r+b") as file:
        if not claim(file.fileno()):
            raise OSError(errno.EBUSY, "a match is writing to it", path)


class _Stream:
    def __init__(self, stream: BinaryIO, name: str) -> None:
        self._stream, self._name = stream, name

    def write(self, data: bytes) -> None:
        try:
            self._stream.write(data)
            self._stream.flush()
        except OSError as error:
            error.filename = self._name
            raise

    def end_game(self) -> None:
        pass

    def finish(self, *, failed: bool) -> None:
        pass


class _File:
    """Its draft gets a whole game at a time, so that it is of use even after `kill -9`."""

    def __init__(self, path: str, replacement: Replacement, tell: Callable[[str], None]) -> None:
        self._path, self._replacement, self._tell = path, replacement, tell
        self._pending = bytearray()

    def write(self, data: bytes) -> None:
        self._pending += data

    def end_game(self) -> None:
        self._replacement.write(bytes(self._pending))
        self._pending.clear()

    def finish(self, *, failed: bool) -> None:
        self.end_game()
        if failed and (not self._replacement.size or holds_games(self._path)):
            self.set_aside()  # the old file may have the only good copy of a game that was left out
        else:
            self._replacement.commit()

    def set_aside(self) -> None:
        replacement = self._replacement
        if replacement.size and replacement.draft.exists():
            replacement.keep()
            state = "is left as it was" if os.path.exists(self._path) else "is not written"
            self._tell(f"{self._path} {state}; the finished games are in {replacement.draft}")
