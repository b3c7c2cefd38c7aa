"""The daemon's lines, in and out, and the log of both."""

import contextlib
import errno
import io
import os
import threading
import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .errors import CommandError
from .files import STANDARD_INPUT, STANDARD_OUTPUT, require_separate_files

LONGEST_LINE = 1 << 20
_RETRY_SECONDS = 0.005
_STDERR = 2
# Windows reports a pipe with no reader as EINVAL.
_READER_IS_GONE = (errno.EPIPE, errno.ECONNRESET, errno.EINVAL, errno.EBADF)


class InputLine(NamedTuple):
    text: str
    too_long: bool
    """If so, `text` is only its beginning."""


def read_lines(descriptor: int, longest: int = LONGEST_LINE) -> Iterator[InputLine]:
    """Reads the descriptor itself: a thread that waits inside `sys.stdin` makes Python abort at exit."""
    pending = bytearray()
    skipping = False
    for chunk in _chunks(descriptor):
        for piece in chunk.replace(b"\r", b"\n").splitlines(keepends=True):
            ends = piece.endswith(b"\n")
            if not skipping:
                pending += piece.removesuffix(b"\n")
                skipping = len(pending) > longest
                if skipping or (ends and pending):
                    yield InputLine(_decode(pending[:100] if skipping else pending), skipping)
                    pending.clear()
            skipping = skipping and not ends
    if pending:
        yield InputLine(_decode(pending), False)


def _chunks(descriptor: int) -> Iterator[bytes]:
    # `os.read` would allocate and shrink a large block for every line, which fragments the heap of a long match.
    buffer = memoryview(bytearray(1 << 16))
    with contextlib.suppress(OSError), _open_raw(descriptor, "rb") as stream:
        while (count := stream.readinto(buffer)) != 0:
            if count is None:  # the descriptor doesn't block, and has nothing yet
                time.sleep(_RETRY_SECONDS)
            else:
                yield bytes(buffer[:count])


def _open_raw(descriptor: int, mode: Literal["rb", "wb"]) -> io.RawIOBase:
    """Unlike `os.read` and `os.write`, this speaks UTF-8 with a console of Windows, whatever its code page."""
    return open(descriptor, mode, buffering=0, closefd=False)


def _write_all(descriptor: int, line: str) -> None:
    data = memoryview(f"{line}\n".encode("utf-8", "replace"))
    with _open_raw(descriptor, "wb") as stream:
        while data:
            if (count := stream.write(data)) is None:  # the descriptor doesn't block, and has no room yet
                time.sleep(_RETRY_SECONDS)
            else:
                data = data[count:]


def _decode(line: bytearray) -> str:
    """A byte order mark, a NUL or a byte that isn't UTF-8 counts as a space."""
    text = line.decode("utf-8", "replace")
    return text.replace("\ufffd", " ").replace("\ufeff", " ").replace("\0", " ")


def complain(line: str) -> None:
    """A last word on standard error, which may be just as broken as the output."""
    with contextlib.suppress(OSError):
        _write_all(_STDERR, line)


class Output:
    """Writes whole lines, unbuffered, from any thread. Ends the process once they can't be written."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lock = threading.Lock()
        self._log_lock = threading.Lock()
        self._log: int | None = None

    def write(self, text: str) -> None:
        with self._lock:
            self.log("<<", text)
            try:
                _write_all(self._descriptor, text)
            except OSError as error:
                if error.errno in _READER_IS_GONE:
                    os._exit(0)
                complain(f"heterodox: standard output: {error.strerror}")
                os._exit(1)

    def open_log(self, path: str) -> None:
        """Append all lines to a file from now on; an empty path ends that."""
        require_separate_files(reads=[STANDARD_INPUT], writes=[("the log file", path or None), STANDARD_OUTPUT])
        # Without O_NONBLOCK, a named pipe that nobody reads would hang the daemon.
        flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_NONBLOCK", 0)
        try:
            log = os.open(path, flags, 0o666) if path else None
        except OSError as error:
            raise CommandError(f"the log file can't be opened: {error.strerror}") from None
        with self._log_lock:
            if self._log is not None:
                os.close(self._log)
            self._log = log

    def log(self, direction: str, text: str) -> None:
        with self._log_lock:
            if self._log is None:
                return
            try:
                os.write(self._log, "".join(f"{direction} {line}\n" for line in text.split("\n")).encode())
            except OSError:  # a full disk must not cost the game
                os.close(self._log)
                self._log = None
