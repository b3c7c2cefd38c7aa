"""The lines of a record file, in whichever encoding it was saved."""

import codecs
import io
from collections.abc import Iterator

import chardet

from heterodox.protocol.streams import LONGEST_LINE

# The start of a stream shows which of these it is in. It can't tell UTF-8 from Windows-1252: the first accent may come
# much later, and a collection of games may mix the two. So bytes that are no UTF-8 are decoded one by one.
_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_AS_WINDOWS_TEXT = "heterodox.windows-1252"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.start + 1].decode("cp1252", "replace"), error.start + 1


codecs.register_error(_AS_WINDOWS_TEXT, _as_windows_text)


def _detect(head: bytes) -> str:
    # Columns that are padded with no-break spaces would make chardet take UTF-16's bytes in the wrong order.
    sample = head.replace(b"\xa0", b" ")
    return chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"] or "utf-8"


def open_text(stream: "io.BufferedReader[io.FileIO]", encoding: str | None = None) -> io.TextIOWrapper:
    """The encoding is detected unless it is given."""
    codec = encoding or _detect(stream.peek())
    return io.TextIOWrapper(stream, codec, _AS_WINDOWS_TEXT if codec == "utf-8" and not encoding else "replace")


def decode_lines(stream: "io.BufferedReader[io.FileIO]", encoding: str | None = None) -> Iterator[str]:
    """The lines of `open_text`. One that is too long is cut just past the limit."""
    text = open_text(stream, encoding)
    while line := text.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n").lstrip("\ufeff")
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
