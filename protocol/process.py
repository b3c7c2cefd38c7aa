"""Another program as a source and sink of lines. Whatever it does, no call here waits past its deadline."""

import contextlib
import os
import queue
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO, Any, NamedTuple

from .errors import EngineExited, EngineFault, EngineFlooded, EngineNotStarted, EngineSilent
from .solutions import RESULT_WORD
from .streams import LONGEST_LINE, read_lines

_UNREAD_LINES = 1000
_FLOOD_BYTES = 32 << 20
_LEAST_LINE_BYTES = 200  # a short line costs about as much to handle as a long one
_GRACE_SECONDS = 0.5
_DISMISSAL_SECONDS = 0.1
_CHUNK_BYTES = 1 << 16


def split_command(text: str, folder: str = "") -> list[str]:
    """A command may have arguments, quoted as in a shell, unless it is the name of a file. No shell ever sees it.

    Raises `ValueError` if a quotation is not closed.
    """
    if os.path.isfile(os.path.join(folder, text)) or shutil.which(text):
        return [text]
    return split_words(text)


def split_words(text: str) -> list[str]:
    """Raises `ValueError` if a quotation is not closed."""
    if os.name == "posix":
        return shlex.split(text)
    words = shlex.shlex(text, posix=True)
    # On Windows, backslashes and apostrophes are parts of paths.
    words.whitespace_split, words.quotes, words.escape, words.commenters = True, '"', "", ""
    return list(words)


def child_environment() -> dict[str, str]:
    """Other programs must load the system's libraries, not the frozen binary's, and another copy must start afresh."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


if sys.platform == "win32":
    from .windows import CREATE_SUSPENDED, JobObject

    class ProcessGuard:
        """Ends a program and all that it starts when this process closes it or dies: they are in a job object."""

        def __init__(self) -> None:
            self._job = JobObject()

        def start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
            flags = CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP  # Ctrl-C is meant for this process alone
            child = subprocess.Popen(command, env=child_environment(), creationflags=flags, **options)
            try:
                self._job.adopt(child.pid)
            except BaseException:
                with child:
                    child.kill()
                raise
            return child

        def close(self) -> None:
            self._job.close()

else:

    class ProcessGuard:
        """Ends a program and all that it starts when this process closes it or dies, even by SIGKILL.

        The program joins the process group of a tiny shell script, which kills its own group when its input closes.
        """

        def __init__(self) -> None:
            self._shell = subprocess.Popen(
                ["/bin/sh", "-c", "read line; kill -s KILL 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=child_environment(),
                process_group=0,
            )

        def start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
            return subprocess.Popen(command, env=child_environment(), process_group=self._shell.pid, **options)

        def close(self) -> None:
            assert self._shell.stdin
            self._shell.stdin.close()
            self._shell.wait()


class Wiring(NamedTuple):
    """What else is connected to a program. The functions are called from any thread, and must not raise."""

    first_lines: Sequence[str] = ()
    """Sent before anything else."""
    on_line: Callable[[str, str], None] | None = None
    """Gets `>` with each line that is sent, and `<` with each that arrives."""
    on_errors: Callable[[bytes], None] | None = None
    """Gets its standard error, which is otherwise dropped. `close` waits a moment for the last of it."""


class Process:
    def __init__(
        self,
        command: Sequence[str],
        folder: str | None = None,
        dismissed: threading.Event | None = None,
        wiring: Wiring | None = None,
    ) -> None:
        """Once `dismissed` is set, every deadline counts as passed."""
        self._wiring = wiring or Wiring()
        self._dismissed = dismissed or threading.Event()
        self._guard = ProcessGuard()
        try:
            self._child = self._guard.start(
                command,
                cwd=folder,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if self._wiring.on_errors else subprocess.DEVNULL,
            )
        except (OSError, ValueError) as error:
            self._guard.close()
            raise EngineNotStarted(f"can't be started: {error}") from None
        self._incoming: queue.Queue[str | EngineFault] = queue.Queue(_UNREAD_LINES)
        self._outgoing: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._received = 0
        self._closed = False
        for work in (self._read, self._write):
            threading.Thread(target=work, daemon=True).start()
        self._error_reader: threading.Thread | None = None
        if self._wiring.on_errors:
            arguments = self._child.stderr, self._wiring.on_errors
            self._error_reader = threading.Thread(target=_pass_on, args=arguments, daemon=True)
            self._error_reader.start()
        for line in self._wiring.first_lines:
            self.send(line)

    def _read(self) -> None:
        assert self._child.stdout
        with self._child.stdout as stream:
            fault: EngineFault = EngineExited("exited")
            for line in read_lines(stream.fileno(), _FLOOD_BYTES):
                if self._closed:
                    break
                if line.too_long or (len(line.text) > LONGEST_LINE and not line.text.startswith(RESULT_WORD)):
                    fault = EngineFlooded("flooded its output")
                    break
                if self._wiring.on_line:
                    self._wiring.on_line("<", line.text)
                self._incoming.put(line.text)
            self._incoming.put(fault)

    def _write(self) -> None:
        assert self._child.stdin
        with contextlib.suppress(OSError), self._child.stdin as stream:
            while (line := self._outgoing.get()) is not None:
                data = (line + "\n").encode("utf-8", "replace")
                while data:
                    data = data[stream.write(data) :]

    def send(self, line: str) -> None:
        self._received = 0
        if self._wiring.on_line:
            self._wiring.on_line(">", line)
        self._outgoing.put(line)

    def receive(self, deadline: float) -> str:
        """The next line. `deadline` is a reading of `time.perf_counter`."""
        line = self._next(deadline)
        if isinstance(line, EngineFault):
            self._incoming.put(line)
            raise line
        self._received += max(len(line), _LEAST_LINE_BYTES)
        if self._received > _FLOOD_BYTES:
            raise EngineFlooded("flooded its output")
        return line

    def _next(self, deadline: float) -> str | EngineFault:
        while not self._dismissed.is_set() and (wait := deadline - time.perf_counter()) > 0:
            with contextlib.suppress(queue.Empty):
                return self._incoming.get(timeout=min(wait, _DISMISSAL_SECONDS))
        raise EngineSilent("did not answer in time")

    def close(self, *, gently: bool = False) -> None:
        """End the program; if `gently`, after a moment in which it may end itself."""
        self._closed = True
        self._outgoing.put(None)
        if gently:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(_GRACE_SECONDS)
        self._guard.close()
        self._child.kill()
        self._child.wait()
        if self._error_reader:
            self._error_reader.join(_GRACE_SECONDS)
        with contextlib.suppress(queue.Empty):  # the reader may be waiting for room
            for _ in range(_UNREAD_LINES):
                self._incoming.get_nowait()
        with contextlib.suppress(queue.Full):  # and another thread for a line
            self._incoming.put_nowait(EngineExited("exited"))


def _pass_on(stream: IO[bytes], take: Callable[[bytes], None]) -> None:
    with contextlib.suppress(OSError), stream:
        while chunk := stream.read(_CHUNK_BYTES):
            take(chunk)
