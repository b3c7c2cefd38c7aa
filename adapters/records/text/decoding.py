"""The lines of a record file, in whichever encoding it was saved."""

import codecs
import io
import os
from collections.abc import Iterator

import charset_normalizer

from heterodox.protocol.streams import LONGEST_LINE

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "koi8_r"]
_HEAD_SIZE = 1 << 20
_SAMPLE_SIZE = 512
_ANY_MESS = 1.0  # moves look like noise to the detector, which would otherwise give up


def _detect(head: bytes) -> str:
    """UTF-8 is never left to a guess. The detector is shown the place where a file proves to be something else."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
        place = 0
        if b"\0" not in head[:_SAMPLE_SIZE]:  # plain letters in UTF-16 are valid UTF-8 too
            return "utf-8"
    except UnicodeDecodeError as error:
        place = error.start - error.start % _SAMPLE_SIZE
    sample = head[place : place + 2 * _SAMPLE_SIZE]
    guess = charset_normalizer.from_bytes(sample, cp_isolation=_ENCODINGS, threshold=_ANY_MESS).best()
    return guess.encoding if guess else "utf-8"


def open_record(file: int | str | os.PathLike[str]) -> "io.BufferedReader[io.FileIO]":
    """With a buffer that holds enough of the file to detect its encoding."""
    return io.BufferedReader(io.FileIO(file), _HEAD_SIZE)


def open_text(stream: "io.BufferedReader[io.FileIO]", encoding: str | None = None) -> io.TextIOWrapper:
    """The encoding is detected unless it is given."""
    return io.TextIOWrapper(stream, encoding or _detect(stream.peek()), "replace")


def decode_lines(stream: "io.BufferedReader[io.FileIO]", encoding: str | None = None) -> Iterator[str]:
    """The lines of `open_text`. One that is too long is cut just past the limit."""
    text = open_text(stream, encoding)
    while line := text.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n").lstrip("\ufeff")
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
