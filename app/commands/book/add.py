"""`heterodox book add`."""

import argparse
import contextlib
import sys
import time
from collections import Counter
from collections.abc import Iterator

from heterodox.adapters.book.games import Fate, add_record
from heterodox.adapters.progress import shown_progress
from heterodox.adapters.records.problems import printable
from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.text.decoding import decode_lines, open_record
from heterodox.adapters.records.tree.record import Record
from heterodox.adapters.replay import usable_records
from heterodox.arguments import Parser
from heterodox.protocol.book.file import BookFile, have_same_rules, is_vacant
from heterodox.protocol.files import STANDARD_INPUT, STANDARD_OUTPUT
from heterodox.record_files import add_reading_flags, given_settings

_BATCH_SECONDS = 0.3
"""Records are read for so long, and then stored together."""


def main(arguments: list[str]) -> int:
    parser = Parser("heterodox book add", "Add games and their variations to a book. A game counts only once.")
    parser.add_argument("file", metavar="FILE", help="the book; a new one is for the game of the first record")
    parser.add_argument("records", nargs="+", metavar="RECORD", help="as `heterodox replay` reads; - is standard input")
    add_reading_flags(parser)
    options = parser.parse_args(arguments)
    reads = [STANDARD_INPUT if name == "-" else ("the record", name) for name in options.records]
    parser.check_files(reads=reads, writes=[("the book", options.file), STANDARD_OUTPUT])
    with contextlib.closing(_Adder(options)) as adder, shown_progress(adder.state, None) as show:
        began = stored = time.monotonic()
        for name in options.records:
            for record in adder.read(name):
                adder.waiting.append(record)
                if name == "-" or time.monotonic() - stored > _BATCH_SECONDS:  # a pipe may keep us waiting
                    adder.store()
                    stored = time.monotonic()
                    show(stored - began)
        adder.store()
    print(adder.state())
    return int(adder.failed)


class _Adder:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._file: BookFile | None = None
        self._fates: Counter[Fate] = Counter()
        self.waiting: list[Record] = []
        self.failed = False
        if not is_vacant(options.file):
            self._file = BookFile(options.file, writes=True, new=options.variant)
            self._file.require_game(options.variant or self._file.spec)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def state(self) -> str:
        fates = self._fates
        return f"games: {fates['new']:,} new, {fates['continued']:,} continued, {fates['known']:,} there already"

    def read(self, name: str) -> Iterator[Record]:
        """Those of its games that are sound, and are the book's game."""

        def complain(message: str, is_error: bool = True) -> None:
            self.failed |= is_error
            print(printable(f"{'standard input' if name == '-' else name}: {message}"), file=sys.stderr)

        options = self._options
        variant = options.variant or (self._file.spec if self._file else None)
        try:
            with open_record(0 if name == "-" else name) as source:
                lines = decode_lines(source, options.encoding)
                readings = read_records(lines, variant, given_settings(options), options.language)
                for number, record in usable_records(readings, None, None, complain):
                    self._file = self._file or BookFile(options.file, writes=True, new=variant or record.spec)
                    if have_same_rules(self._file.spec, record.spec):
                        yield record
                    else:
                        complain(f"error: game {number} is {record.spec.name}, whose rules are not the book's")
        except UnicodeError as error:
            complain(f"error: it can't be read as {options.encoding}: {error}")
        except OSError as error:
            complain(f"error: {error.strerror}")

    def store(self) -> None:
        if self._file:
            with self._file.writing():
                fates = [add_record(self._file, record) for record in self.waiting]
            self._fates.update(fates)
            self.waiting.clear()
