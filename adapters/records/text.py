"""The lines of a record file, in whichever encoding it was saved."""

import codecs
import io
from collections.abc import Iterator

from heterodox.protocol.streams import LONGEST_LINE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WINDOWS = "heterodox.windows-1252"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.start + 1].decode("cp1252", "replace"), error.start + 1


codecs.register_error(_WINDOWS, _as_windows_text)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # UTF-16 without a mark shows in the zero half of each Latin letter.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 4 > len(head):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decode_lines(stream: "io.BufferedReader[io.FileIO]") -> Iterator[str]:
    """Bytes that aren't UTF-8 are read as Windows-1252. A line that is too long is cut just past the limit."""
    encoding = _encoding(stream.peek(200)[:200])
    text = io.TextIOWrapper(stream, encoding, _WINDOWS if encoding == "utf-8" else "replace")
    while line := text.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n").lstrip("\ufeff")
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
