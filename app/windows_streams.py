"""Makes the standard streams of Windows behave as they do elsewhere, so that a script reads the same bytes."""

import errno
import io
import os
import stat
import sys
from typing import Any


class _Pipe(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # Windows' word for a pipe with no reader
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def standardise_streams() -> None:
    """Python would write to pipes and files in the system's code page, and fail at a letter that isn't in it."""
    output = sys.__stdout__
    if output is not None and sys.stdout is output and stat.S_ISFIFO(os.fstat(output.fileno()).st_mode):
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Pipe(output.fileno(), "w", closefd=False)))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
