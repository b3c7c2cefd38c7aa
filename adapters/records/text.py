"""The lines of a record file, in whichever encoding it was saved."""

import codecs
import io
import os
import re
from collections.abc import Iterator

import chardet

from heterodox.protocol.streams import LONGEST_LINE

# The start of a stream shows which of these it is in. It can't tell UTF-8 from Windows-1252: the first accent may come
# much later, and a collection of games may mix the two. So bytes that are no UTF-8 are decoded one by one.
_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# chardet takes a lone accent for Cyrillic, so these compete only where a whole word is beyond ASCII.
_ALPHABETS = ("cp1252", "cp1251", "koi8-r")
_WHOLE_WORD = re.compile(rb"[\xc0-\xfe][\xc0-\xff]{2}")
_HEAD_SIZE = 1 << 16
_AS_WINDOWS_TEXT = "heterodox.windows-1252"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.start + 1].decode("cp1252", "replace"), error.start + 1


codecs.register_error(_AS_WINDOWS_TEXT, _as_windows_text)


def _detect(head: bytes) -> str:
    # Columns that are padded with no-break spaces would make chardet take UTF-16's bytes in the wrong order.
    sample = head.replace(b"\xa0", b" ")
    candidates = _ENCODINGS + (_ALPHABETS if _WHOLE_WORD.search(head) else ())
    return chardet.detect(sample, include_encodings=candidates, no_match_encoding=None)["encoding"] or "utf-8"


def open_record(file: int | str | os.PathLike[str]) -> "io.BufferedReader[io.FileIO]":
    """With a buffer that holds enough of the file to detect its encoding."""
    return io.BufferedReader(io.FileIO(file), _HEAD_SIZE)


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
