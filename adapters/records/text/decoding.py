"""The lines of a record file, in whichever encoding it was saved."""

import codecs
import io
import os
import re
from collections.abc import Iterator

import charset_normalizer

from heterodox.protocol.streams import LONGEST_LINE

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "koi8_r"]
_HEAD_SIZE = 1 << 20
_SAMPLE_SIZE = 1024
_BEYOND_ASCII = re.compile(rb"[\x00-\x7f]{0,8}[\x80-\xff]+[\x00-\x7f]{0,8}")  # with the letters around it
_PLAIN_LINES = re.compile(rb"[\x00-\x7f]*[\r\n]")
_ANY_MESS = 1.0  # moves look like noise to the detector, which would otherwise give up
_ALLOWED_MESS = {"cp1252": 0.08}  # the detector takes accents close together for a mess, but names have them


def _detect(head: bytes) -> str:
    """The detector is shown the places where the encodings differ.

    UTF-8 is never left to it, since it takes some valid UTF-8 for Windows text, such as a lone multiplication sign.
    """
    if b"\0" in head[:_SAMPLE_SIZE]:  # plain letters in UTF-16 are valid UTF-8 too
        sample = head
    elif _is_mostly_utf_8(head):
        return "utf-8"
    else:
        sample = b" ".join(_BEYOND_ASCII.findall(head))
    guesses = charset_normalizer.from_bytes(sample[:_SAMPLE_SIZE], cp_isolation=_ENCODINGS, threshold=_ANY_MESS)
    best = min(guesses, key=lambda guess: guess.chaos - _ALLOWED_MESS.get(guess.encoding, 0), default=None)
    return best.encoding if best else "utf-8"


def _is_mostly_utf_8(head: bytes) -> bool:
    """A stray byte gets a warning, which is better than garbling every other accent for its sake."""
    decoder = codecs.getincrementaldecoder("utf-8")
    plain = len(head.decode("ascii", "ignore"))
    decoded = len(decoder("ignore").decode(head))
    undecoded = len(decoder("replace").decode(head)) - decoded
    return decoded - plain >= undecoded


def open_record(file: int | str | os.PathLike[str]) -> "io.BufferedReader[io.FileIO]":
    """With a buffer that holds enough of the file to detect its encoding."""
    return io.BufferedReader(io.FileIO(file), _HEAD_SIZE)


def open_text(stream: "io.BufferedReader[io.FileIO]", encoding: str | None = None) -> io.TextIOWrapper:
    """The encoding is detected unless it is given."""
    return io.TextIOWrapper(stream, encoding or _detect(stream.peek()), "replace")


def decode_whole(data: bytes) -> str:
    """With its line ends as they are. The encoding may first show far into a large file."""
    plain = _PLAIN_LINES.match(data)
    start = plain.end() if plain and b"\0" not in data[:_SAMPLE_SIZE] else 0
    return data.decode(_detect(data[start : start + _HEAD_SIZE]), "replace")


def decode_lines(stream: "io.BufferedReader[io.FileIO]", encoding: str | None = None) -> Iterator[str]:
    """The lines of `open_text`. One that is too long is cut just past the limit."""
    text = open_text(stream, encoding)
    while line := text.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n").lstrip("\ufeff")
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
