"""`heterodox book trim`."""

import argparse
import contextlib
import os

from heterodox.adapters.book.trimming import trim
from heterodox.arguments import Parser
from heterodox.protocol.book.file import BookFile
from heterodox.protocol.errors import BookError
from heterodox.protocol.files import STANDARD_OUTPUT

_MEGABYTE = 1_000_000
_MOST_MEGABYTES = 1_000_000


def _megabytes(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= _MOST_MEGABYTES:
            return float(text)
    raise argparse.ArgumentTypeError(f"needs a number above 0 and at most {_MOST_MEGABYTES}, not {text!r}")


def main(arguments: list[str]) -> int:
    parser = Parser("heterodox book trim", "Write a smaller copy of a book, without the lines that had the least work.")
    parser.add_argument("file", metavar="FILE", help="the book, which stays as it is")
    parser.add_argument("--megabytes", type=_megabytes, required=True, metavar="N", help="the copy's largest size")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="the copy, which must not exist yet")
    options = parser.parse_args(arguments)
    parser.check_files(reads=[("the book", options.file)], writes=[("--output", options.output), STANDARD_OUTPUT])
    if os.path.lexists(options.output):
        raise BookError(f"{options.output} exists already; delete it, or name another")
    with BookFile(options.file) as book:
        size = trim(book, options.output, int(options.megabytes * _MEGABYTE))
    print(f"The copy has {size / _MEGABYTE:.2f} MB.")
    return 0
